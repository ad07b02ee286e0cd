"""Put Fashion-MNIST's four files in a folder: fetch_fashion_mnist.py FOLDER.

They are links into Debian's package on a system that has apt, and downloads on any other.
"""

import hashlib
import shutil
import subprocess
import sys
import urllib.request
from pathlib import Path

PACKAGED = Path("/usr/share/datasets/fashion-mnist")
SITE = "https://raw.githubusercontent.com/zalandoresearch/fashion-mnist/master/data/fashion"
# As published with the data. Debian's files are compressed differently.
MD5 = {
    "t10k-images-idx3-ubyte.gz": "bef4ecab320f06d8554ea6380940ec79",
    "t10k-labels-idx1-ubyte.gz": "bb300cfdad3c16e7a12a480ee83cd310",
    "train-images-idx3-ubyte.gz": "8d4fb7e6c68d591d4c3dfef9ec88bf0d",
    "train-labels-idx1-ubyte.gz": "25c81989df183df01b3e8a0aad5dffbe",
}


def download(url: str, path: Path) -> None:
    print(f"Downloading {url}", file=sys.stderr)
    try:
        with urllib.request.urlopen(url, timeout=60) as response:
            contents = response.read()
    except OSError as error:
        sys.exit(f"cannot download {url}: {error}")
    if hashlib.md5(contents, usedforsecurity=False).hexdigest() != MD5[path.name]:
        sys.exit(f"{url} does not have the expected checksum")
    partial = path.with_suffix(".partial")
    partial.write_bytes(contents)
    partial.replace(path)


def link_to_package(path: Path) -> None:
    require = Path(__file__).with_name("require.sh")
    if subprocess.call([require, "dataset-fashion-mnist"]):
        sys.exit(1)
    path.unlink(missing_ok=True)
    path.symlink_to(PACKAGED / path.name)


def main() -> None:
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for name in MD5:
        if (folder / name).exists():
            continue
        if shutil.which("apt-get"):
            link_to_package(folder / name)
        else:
            download(f"{SITE}/{name}", folder / name)


if __name__ == "__main__":
    main()
