"""What every screen shares: the hardware, the store, the game, and who is looking."""

from micropython import const

from umpire.engine import codes
from umpire.game.game import Game
from umpire.game.snapshot import UNSET
from umpire.ui import routes
from umpire.ui.canvas import pictures

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from umpire.ports import Hardware
    from umpire.store.store import Store

_FIRST_BRIGHTNESS = const(b"\3\3")


class Context:
    def __init__(self, hardware: "Hardware") -> None:
        self.hardware = hardware
        self.store: "Store | None" = None
        self.game: "Game | None" = None
        self.now_ms = 0
        self.stride = 1  # How far a step moves a number
        self.real_dice = False
        self.battery_low = False
        self.read_only = ""  # The reason, while nothing may be saved
        self.peek_held = False
        self.peeking = False  # Secrets show. With side codes, holding peek is not enough.
        self.unlocked = False  # They go on showing with no key held.
        self.viewer: "int | None" = None  # The side that has given its code

    def lock(self) -> None:
        """The shell then closes the screens that need peek."""
        self.peeking = self.unlocked = False
        self.viewer = None

    def load_game(self) -> None:
        self.game = None  # The heap need not hold two.
        store = self.store
        if store and store.current:
            self.game = Game(store, store.current, lambda snapshot: routes.keeper(store).seal(snapshot))
            self.game.read_only = self.read_only

    def drop_caches(self) -> None:
        """Make room on the heap."""
        pictures.clear()
        if self.game:
            self.game.pack.drop_cache()
            self.game.seed = None  # It would keep the engine's code alive.

    @property
    def running(self) -> "Game | None":
        """The game, unless it has ended."""
        return self.game if self.game and not self.game.ended else None

    @property
    def coded(self) -> bool:
        """Whether side codes guard the secrets. An ended game has none left."""
        game = self.running
        return game is not None and game.snapshot.side_codes[0] != UNSET

    def may_see(self, audience: int) -> bool:
        return audience == codes.PUBLIC or (self.peeking and (not self.coded or audience == self.viewer))

    def brightness(self) -> bytes:
        """The saved levels of the panel and the lights."""
        saved = self.store.settings if self.store else b""
        return saved[: len(_FIRST_BRIGHTNESS)] or _FIRST_BRIGHTNESS

    def dim(self, levels: "Sequence[int]") -> None:
        panel, pixels = levels
        self.hardware.panel.dim(panel)
        self.hardware.pixels.dim(pixels)
