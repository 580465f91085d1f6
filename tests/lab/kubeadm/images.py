"""Container images made of the programs on this machine, since the lab reaches no registry."""

import hashlib
import io
import json
import re
import shutil
import subprocess
import tarfile

REGISTRY = "lab.invalid"


def build(path, name, programs, search_path, entrypoint=()):
    """Writes an archive that `ctr images import` reads."""
    files = {}
    for program in programs:
        source = shutil.which(program, path=search_path)
        # sh brings in the loader, which ldd does not list for a program without libraries.
        linked = subprocess.run(["ldd", source, "/bin/sh"], capture_output=True, text=True).stdout
        files[f"bin/{program}"] = source
        for soname, library in re.findall(r"(?:(\S+) => )?(/\S+) \(", linked):
            files[f"lib/{soname}" if soname and "/" not in soname else (soname or library).lstrip("/")] = library
    layer = io.BytesIO()
    with tarfile.open(fileobj=layer, mode="w", dereference=True) as archive:
        for inside, source in files.items():
            archive.add(source, inside)
        archive.add("/tmp", "tmp", recursive=False)
    config = {
        "os": "linux",
        "architecture": "amd64",
        "config": {"Env": ["PATH=/bin", "LD_LIBRARY_PATH=/lib"], "Entrypoint": entrypoint},
        "rootfs": {"type": "layers", "diff_ids": [f"sha256:{hashlib.sha256(layer.getbuffer()).hexdigest()}"]},
    }
    manifest = [{"Config": "config.json", "Layers": ["layer.tar"], "RepoTags": [f"{REGISTRY}/{name}"]}]
    parts = {"layer.tar": layer.getvalue(), "config.json": _json(config), "manifest.json": _json(manifest)}
    with tarfile.open(path, "w") as archive:
        for part, content in parts.items():
            entry = tarfile.TarInfo(part)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return path


def _json(value):
    return json.dumps(value).encode()
