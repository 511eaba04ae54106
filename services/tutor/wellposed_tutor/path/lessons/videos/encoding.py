"""Makes an MP4 of still pictures, with PyAV."""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Final

import av

# Nothing moves, but some players stumble over a video with no steady frame rate.
_RATE: Final = 2
_BT709: Final = 1
# With more threads, the bytes would depend on the machine's number of cores.
_X264: Final = {"preset": "veryfast", "crf": "27", "profile": "main", "bf": "0", "threads": "1"}


def mp4(pictures: Sequence[bytes], seconds: Sequence[int]) -> bytes:
    """Each PNG is held for its seconds. H.264, with the index first, so that it plays at once."""
    frames = [_frame(picture) for picture in pictures]
    # FFmpeg moves the index by opening the file again, so it cannot be written to memory.
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "video.mp4"
        options = {"movflags": "+faststart", "fflags": "+bitexact"}
        with av.open(str(path), "w", options=options) as container:
            stream = container.add_stream("libx264", _RATE, options=dict(_X264))
            assert isinstance(stream, av.VideoStream)
            stream.width, stream.height = frames[0].width, frames[0].height
            stream.pix_fmt = "yuv420p"
            codec = stream.codec_context
            codec.colorspace = codec.color_primaries = codec.color_trc = _BT709
            held = (f for f, s in zip(frames, seconds, strict=True) for _ in range(s * _RATE))
            for number, frame in enumerate(held):
                frame.pts = number
                container.mux(stream.encode(frame))
            container.mux(stream.encode(None))
        return path.read_bytes()


def _frame(png: bytes) -> av.VideoFrame:
    [decoded] = av.CodecContext.create("png", "r").decode(av.Packet(png))
    assert isinstance(decoded, av.VideoFrame)
    frame = decoded.reformat(format="yuv420p", dst_colorspace="ITU709", dst_color_range="MPEG")
    # A decoded PNG is a key frame, and the encoder would keep each copy as one.
    frame.pict_type = av.video.frame.PictureType.NONE
    return frame
