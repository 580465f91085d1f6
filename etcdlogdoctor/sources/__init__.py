"""From paths and streams to logs: files, folders, archives, compression, encodings and bundle layouts."""

from etcdlogdoctor.sources.discovery import File, discover
from etcdlogdoctor.sources.log import Block, Log
from etcdlogdoctor.sources.opening import open_file, open_stream

__all__ = ["Block", "File", "Log", "discover", "open_file", "open_stream"]
