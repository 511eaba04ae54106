"""What an operator can set in the tutor. Nothing here reaches the guard."""

from dataclasses import dataclass, field

from wellposed_tutor.parents.reports.settings import DeliverySettings
from wellposed_tutor.path.lessons.videos.settings import VideoSettings


@dataclass(frozen=True)
class TutorSettings:
    dialogue_days: float = 30
    """How long after its last turn a dialogue's texts are kept."""
    hint_rounds: int = 3
    """How many rounds without progress come before small steps."""
    delivery: DeliverySettings = field(default_factory=DeliverySettings)
    """Where weekly reports are pushed."""
    videos: VideoSettings = field(default_factory=VideoSettings)
    """Where the lessons' videos are."""
