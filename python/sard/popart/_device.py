"""Devices and logging. Whichever device is asked for, the model runs on this machine's CPU."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sard import Error
from sard.popart._enums import DeviceConnectionType, DeviceType


@dataclass
class DeviceInfo:
    """Repeats what was asked for."""

    type: DeviceType = DeviceType.Cpu
    numIpus: int = 1
    id: int = 0
    tilesPerIPU: int = 0
    connectionType: DeviceConnectionType = DeviceConnectionType.Always
    version: str = "sard"
    isAttached: bool = True
    numWorkerContexts: int = 1

    @property
    def tilesPerIpu(self) -> int:
        return self.tilesPerIPU

    @property
    def driverIds(self) -> list[int]:
        return list(range(self.id, self.id + self.numIpus))

    def attach(self) -> bool:
        self.isAttached = True
        return True

    tryAttachUntilTimeout = attach

    def detach(self) -> None:
        self.isAttached = False

    def __enter__(self) -> "DeviceInfo":
        return self

    def __exit__(self, *exception: object) -> None:
        self.detach()


def _described(kind: DeviceType, options: Mapping[str, Any] | None) -> DeviceInfo:
    given = options or {}
    return DeviceInfo(kind, int(given.get("numIPUs", 1)), 0, int(given.get("tilesPerIPU", 0)))


class DeviceManager:
    """Every request succeeds."""

    def createCpuDevice(self) -> DeviceInfo:
        return DeviceInfo()

    def createIpuModelDevice(self, opts: Mapping[str, Any] | None = None) -> DeviceInfo:
        return _described(DeviceType.IpuModel, opts)

    def createSimDevice(self, opts: Mapping[str, Any] | None = None) -> DeviceInfo:
        return _described(DeviceType.Sim, opts)

    def createOfflineIPUDevice(self, opts: Mapping[str, Any] | None = None) -> DeviceInfo:
        return _described(DeviceType.OfflineIpu, opts)

    def acquireAvailableDevice(
        self, numIpus: int = 1, tilesPerIpu: int = 0, *arguments: object, **keywords: object
    ) -> DeviceInfo:
        return DeviceInfo(DeviceType.Ipu, numIpus, 0, tilesPerIpu)

    def acquireDeviceById(self, id: int, *arguments: object, **keywords: object) -> DeviceInfo:
        return DeviceInfo(DeviceType.Ipu, 1, id)

    tryAcquireAvailableDevice, tryAcquireDeviceById = acquireAvailableDevice, acquireDeviceById

    def enumerateDevices(
        self, pattern: object = None, numIpus: int = 1, *arguments: object, **keywords: object
    ) -> list[DeviceInfo]:
        return [DeviceInfo(DeviceType.Ipu, numIpus)]

    def setOnDemandAttachTimeout(self, attachTimeout: int) -> None:
        """There is never a wait."""


_LEVELS = {
    "TRACE": 5,
    "DEBUG": logging.DEBUG,
    "INFO": logging.INFO,
    "WARN": logging.WARNING,
    "ERR": logging.ERROR,
    "ERROR": logging.ERROR,
    "CRITICAL": logging.CRITICAL,
    "OFF": logging.CRITICAL + 1,
}


class Logger(logging.LoggerAdapter):  # type: ignore[type-arg]  # generic only from Python 3.11
    """One of Python's loggers, under PopART's names for the levels."""

    def setLevel(self, level: int | str) -> None:
        if isinstance(level, str) and level.upper() not in _LEVELS:
            raise Error(f"{level!r} is not a logging level; those are {', '.join(_LEVELS)}")
        super().setLevel(_LEVELS[level.upper()] if isinstance(level, str) else level)

    def warn(self, msg: object, *arguments: object, **keywords: Any) -> None:
        self.warning(msg, *arguments, **keywords)


def getLogger(name: str = "all") -> Logger:
    return Logger(logging.getLogger("sard.popart" + ("" if name == "all" else f".{name}")), {})
