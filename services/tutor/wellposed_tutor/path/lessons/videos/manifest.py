"""A rendered video's files. The manifest ties the bytes to the script that they were drawn from."""

import hashlib
import json
from typing import Final

from wellposed_tutor.path.lessons.videos.scenes import Script, webvtt

MEDIA_TYPE: Final = "video/mp4"


def files_of(script: Script, video: bytes) -> dict[str, bytes]:
    """By name. The manifest is last, so a video that was written in part has none that fits."""
    captions = webvtt(script).encode()
    manifest = {
        "format": "wellposed.video/1",
        "seconds": script.seconds,
        "examples": dict(zip(script.statements, script.fingerprints, strict=True)),
        "sha256": {
            "script": script.digest,
            "video": hashlib.sha256(video).hexdigest(),
            "captions": hashlib.sha256(captions).hexdigest(),
        },
    }
    return {
        video_name(script): video,
        f"{script.name}.vtt": captions,
        f"{script.name}.json": f"{json.dumps(manifest, indent=2)}\n".encode(),
    }


def video_name(script: Script) -> str:
    return f"{script.name}.mp4"
