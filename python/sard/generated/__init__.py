# Written by tools/generate_operators.py from onnx 1.24.0. Do not edit.
from typing import TYPE_CHECKING

MODULES = {
    "Opset6": "opset6",
    "Opset7": "opset7",
    "Opset8": "opset8",
    "Opset9": "opset9",
    "Opset10": "opset10",
    "Opset11": "opset11",
    "Opset12": "opset12",
    "Opset13": "opset13",
    "Opset14": "opset14",
    "Opset15": "opset15",
    "Opset16": "opset16",
    "Opset17": "opset17",
    "Opset18": "opset18",
    "Opset19": "opset19",
    "Opset20": "opset20",
    "Opset21": "opset21",
    "Opset22": "opset22",
    "Opset23": "opset23",
    "Opset24": "opset24",
    "Opset25": "opset25",
    "Opset26": "opset26",
    "Opset27": "opset27",
    "Opset28": "opset28",
    "Opset29": "opset29",
    "MlOpset1": "ml_opset1",
    "MlOpset2": "ml_opset2",
    "MlOpset3": "ml_opset3",
    "MlOpset4": "ml_opset4",
    "MlOpset5": "ml_opset5",
}

# For each opset, the newest of ai.onnx.ml that had been released by then.
ML_OPSETS = {6: 1, 7: 1, 8: 1, 9: 1, 10: 1, 11: 2, 12: 2, 13: 2, 14: 2, 15: 2, 16: 3, 17: 3, 18: 3,
        19: 3, 20: 4, 21: 5, 22: 5, 23: 5, 24: 5, 25: 5, 26: 5, 27: 5, 28: 5, 29: 5}

if TYPE_CHECKING:
    from sard.generated.opset6 import Opset6 as Opset6
    from sard.generated.opset7 import Opset7 as Opset7
    from sard.generated.opset8 import Opset8 as Opset8
    from sard.generated.opset9 import Opset9 as Opset9
    from sard.generated.opset10 import Opset10 as Opset10
    from sard.generated.opset11 import Opset11 as Opset11
    from sard.generated.opset12 import Opset12 as Opset12
    from sard.generated.opset13 import Opset13 as Opset13
    from sard.generated.opset14 import Opset14 as Opset14
    from sard.generated.opset15 import Opset15 as Opset15
    from sard.generated.opset16 import Opset16 as Opset16
    from sard.generated.opset17 import Opset17 as Opset17
    from sard.generated.opset18 import Opset18 as Opset18
    from sard.generated.opset19 import Opset19 as Opset19
    from sard.generated.opset20 import Opset20 as Opset20
    from sard.generated.opset21 import Opset21 as Opset21
    from sard.generated.opset22 import Opset22 as Opset22
    from sard.generated.opset23 import Opset23 as Opset23
    from sard.generated.opset24 import Opset24 as Opset24
    from sard.generated.opset25 import Opset25 as Opset25
    from sard.generated.opset26 import Opset26 as Opset26
    from sard.generated.opset27 import Opset27 as Opset27
    from sard.generated.opset28 import Opset28 as Opset28
    from sard.generated.opset29 import Opset29 as Opset29
    from sard.generated.ml_opset1 import MlOpset1 as MlOpset1
    from sard.generated.ml_opset2 import MlOpset2 as MlOpset2
    from sard.generated.ml_opset3 import MlOpset3 as MlOpset3
    from sard.generated.ml_opset4 import MlOpset4 as MlOpset4
    from sard.generated.ml_opset5 import MlOpset5 as MlOpset5
