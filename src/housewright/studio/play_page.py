"""The studio's Play view, in which the heist is played by keyboard, under the same rules that proved it winnable."""

from functools import partial
from typing import get_args

from nicegui import run, ui

from housewright.draw.heist.night import night_legend
from housewright.draw.heist.scene import TURN_S, HeistScene
from housewright.draw.wording import sentence, storey_title
from housewright.errors import counted
from housewright.model.building import Building
from housewright.model.edits import Redraw
from housewright.model.heist import Difficulty
from housewright.model.storey import Storey
from housewright.play import Game, State
from housewright.studio import jobs
from housewright.studio.controls import Zoom, as_image, button, div, icon_button, section
from housewright.studio.editor.page import EditablePage
from housewright.studio.editor.ways_back import WaysBack
from housewright.studio.form import titled
from housewright.studio.order import Values
from housewright.studio.playthrough import BACK, PAUSE, RISES, Playthrough

MOVES = {  # by their keys
    **{"arrowup": "n", "arrowleft": "w", "arrowdown": "s", "arrowright": "e"},
    **{"w": "n", "a": "w", "s": "s", "d": "e", " ": PAUSE, ".": PAUSE},
    **{"pageup": "u", "e": "u", "pagedown": "d", "q": "d"},
}
UNDO, RESTART, HOW = ("z", "u", "backspace"), ("r",), ("h",)
PAD = {"left": "west", "up": "north", "down": "south", "right": "east"}
CLIMBS = {
    "pageup": ("Step up", "keyboard_double_arrow_up"),
    "pagedown": ("Step down", "keyboard_double_arrow_down"),
}
HELP = (
    ("Arrows or W A S D", "step"),
    ("E and Q", "step up and down"),
    ("Space", "wait"),
    ("Z", "undo"),
    ("R", "start again"),
    ("H", "show me how"),
    ("+ and −", "zoom"),
)
RULES = (
    "Take all the loot, and get out unseen. You take a thing by standing on it or beside it. Guards see far by "
    "lamplight, and little in the dark. Step into a wardrobe or under a table to hide. You have studied the "
    "house: walk through any door or trapdoor marked S, or a window with a green arrow, and no guard will follow. "
    "A gallery and the hall below it see each other."
)


class Keys(ui.element, component="keys.js"):
    """Reports the keys that are pressed anywhere but in a box of text or a list of choices."""


def _opened(building: Building, moves: str) -> tuple[dict[int | None, HeistScene], Playthrough]:
    """The scene of each storey by its level and of them all, and the game after some moves."""
    game = Game(building)
    return {level: HeistScene(game, level) for level in (*game.board.storeys, None)}, Playthrough(game, moves)


class PlayPage(EditablePage):
    def lay_out(self) -> None:
        self.scenes: dict[int | None, HeistScene] = {}
        self.played: Playthrough | None = None
        self.beats: list[str] | None = None  # what is left of a demonstration, once it has been worked out
        self.listed: list[tuple[str, str, bool]] = []
        self.shown: HeistScene | None = None
        with self.side:
            self._add_settings()
        with self.stage.classes("game"):
            self._add_board()
        self.ways_back = WaysBack(self)
        Keys().on("press", lambda event: self.press(str(event.args))).props.update(
            taken=[*MOVES, *UNDO, *RESTART, *HOW]
        )
        self.showing = ui.timer(TURN_S, self._show_a_turn, active=False)

    def _add_board(self) -> None:
        with div("toolbar"):
            button("Undo", "undo", partial(self.click, UNDO[0]))
            button("Start again", "replay", partial(self.click, RESTART[0]))
            self.how = button("Show me how", "play_arrow", partial(self.click, HOW[0]))
            self.whole = (
                ui.checkbox("All storeys", on_change=self._switch_view).props("dense").classes("apart")
            )
        with div("panes"), Zoom().classes("pane zoom night") as self.board:
            self.still, self.moment = (ui.html(sanitize=False).classes("layer") for _ in range(2))
        self.board.props('tabindex=0 role=application aria-label="The heist. Step with the arrows."')
        with div("under"):
            self.news = ui.label().classes("news").props("role=status")
            with div("pad"):
                for name, side in PAD.items():
                    step = icon_button(f"Step {side}", side, partial(self.click, f"arrow{name}"))
                    step.style(f"grid-area: {name}")
                icon_button("Wait", "hourglass_empty", partial(self.click, " ")).style("grid-area: wait")
                self.climbs = {
                    RISES[MOVES[key]]: icon_button(title, icon, partial(self.click, key)).style(
                        f"grid-area: {key}"
                    )
                    for key, (title, icon) in CLIMBS.items()
                }
        self.notes = div("notes")

    def _add_settings(self) -> None:
        self.add_saved()
        with section() as self.choice:
            self.add_brief_and_seed()
        with section(), div("pair"):
            self.form.choice("heist", "Level", titled(get_args(Difficulty)))
            with self.form.field("heist_seed"):
                button("New heist", "key", lambda: self.roll("heist_seed"))
        with section("To take"):
            self.takings = ui.element("ol").classes("takings")
        with section("Legend"), ui.element("ul").classes("legend"):
            for meaning, sign in night_legend():
                with ui.element("li"):
                    ui.element("img").props.update(alt="", src=as_image(sign.svg()))
                    ui.label(meaning)
        with section("How to play"):
            ui.label(RULES).classes("about")
            with ui.element("dl").classes("keys"):
                for keys, meaning in HELP:
                    ui.html(keys, tag="dt", sanitize=False)
                    ui.html(meaning, tag="dd", sanitize=False)

    def usual(self, values: Values) -> Values:
        heist = self.made.building.heist if self.made and "saved" in values else None
        return super().usual(values) | ({"heist": heist.level} if heist and heist.level else {})

    def completed(self, values: Values) -> Values:
        return super().completed(values if values.keys() & {"saved", "edits"} else {"heist": "easy"} | values)

    async def make(self, values: Values) -> jobs.BuildResult:
        made = await super().make(values)
        if made.building.heist:
            return made
        if made.edits:
            return (
                await self.edited(made, [Redraw(("heist",), seed=made.building.brief.seed, heist="easy")])
            )[0]
        return await super().make(self.completed(values | {"heist": "easy"}))

    def show_controls(self) -> None:
        self.form.show(self.asked)
        self.show_saved()
        self.ways_back.show()
        self.choice.visible = not self.is_on_saved

    async def show(self, made: jobs.BuildResult) -> None:
        self.played, self.showing.active, self.beats = None, False, None
        moves = self.progress.get("moves", "")
        if opened := await run.io_bound(_opened, made.building, moves):
            self.scenes, played = opened
            self.played = played
            self.show_notes(made.notes)
            stopped = "The game in the address goes no further in this building."
            self._draw(remark=stopped if played.moves != moves else "")
            self.board.props["data-seed"] = made.building.brief.seed
            self._focus_board()

    def click(self, key: str) -> None:
        """Does for a button what its key does, and gives the focus back to the board."""
        self.press(key)
        self._focus_board()

    def press(self, key: str) -> None:
        """Acts on a key. Any key ends a demonstration, and a step then does no more, as the player could not aim it."""
        if (played := self.played) is None:
            return
        was_showing, remark = self.showing.active, ""
        self.showing.active, self.beats = key in HOW and not was_showing, None
        if key in RESTART:
            played.restart()
        elif key in UNDO:
            played.undo()
        elif key in MOVES and not was_showing:
            refusal = played.play(MOVES[key])
            remark = sentence(refusal) + "." if refusal and not played.state.over else ""
        self.keep("moves", played.moves)
        self._draw(remark=remark)

    async def _show_a_turn(self) -> None:
        if (played := self.played) is None:
            return
        if self.beats is None:
            awaited = self.beats = []
            beats = await run.io_bound(played.showing)
            if self.beats is not awaited:  # a key was pressed meanwhile
                return
            self.beats = beats or []
        beat = self.beats.pop(0) if self.beats else ""
        remark = played.play(beat) if beat else "no way to win this heist was found"
        self.showing.active = bool(self.beats) and not remark
        if back := beat.count(BACK.upper()):
            ui.notify(
                f"No way on was found from there, so the showing starts {counted(back, 'turn')} earlier."
            )
        self.keep("moves", played.moves)
        self._draw(remark=sentence(remark) + "." if remark else "")

    def _switch_view(self) -> None:
        self._draw()
        self._focus_board()

    def _focus_board(self) -> None:
        self.client.run_javascript(f"getHtmlElement({self.board.id}).focus({{preventScroll: true}})")

    def _draw(self, *, remark: str = "") -> None:
        if self.played is None:
            return
        state = self.played.state
        scene = self.scenes.get(None if self.whole.value else state.place[0], self.scenes[None])
        still = scene.night.still
        if scene is not self.shown:
            self.shown, self.still.content = scene, still.svg()
        moment = scene.moment(state)
        self.moment.content = moment._replace(body=moment.body.removeprefix(still.body)).svg()
        cell = None if self.whole.value else scene.cell_px
        self.board.props.update(
            size=(still.width, still.height), cell=cell, follow=scene.pixel_of(state.place)
        )
        self.how.text = "Let me take over" if self.showing.active else "Show me how"
        self.news.text = remark or _news(state, scene.game)
        self.board.props["data-turn"] = state.turn
        for rise, climb in self.climbs.items():
            climb.props["aria-disabled"] = str(scene.game.climbing(state.place, rise) is None).lower()
        self._list_takings(state, scene.game)

    def _list_takings(self, state: State, game: Game) -> None:
        rows = [
            (
                f"{loot.name}, {storey_title(game.board.storeys[loot.at[0]]).lower()}",
                f"{loot.value:,}",
                index in state.loot,
            )
            for index, loot in enumerate(game.heist.loot)
        ]
        if rows == self.listed:
            return
        self.listed = rows
        with self.takings.clear():
            for name, value, taken in rows:
                with ui.element("li").classes("taken" if taken else ""):
                    ui.label(sentence(name))
                    ui.label(value)


def _height(storey: Storey) -> str:
    if storey.is_main:
        return f"on the {storey_title(storey).lower()}"
    return "under the roof" if storey.attic else "below ground"


def _news(state: State, game: Game) -> str:
    if state.lost:
        return f"Caught: {state.lost}. Undo takes the turn back."
    if state.won:
        stored = f" The stored solution takes {len(game.heist.solution) - 1:,}." * bool(game.heist.solution)
        return f"You win, in {state.turn:,} turns.{stored}"
    room, storey = game.board.room(state.place), game.board.storeys[state.place[0]]
    where = f"in the {room.name or room.kind}, {_height(storey)}" if room else "outside"
    return f"Turn {state.turn:,}. You are {where}, with {len(state.loot)} of {len(game.heist.loot)} pieces of loot."
