"""The whole game in lines and numbered prompts, for screen readers, pipes and small terminals."""

from collections.abc import Callable
from contextlib import suppress

import trio

from koikoi_net.bots.advice import advise
from koikoi_net.crypto.identity import grouped
from koikoi_net.game.choices import Choice, Resign
from koikoi_net.game.events import RoundEnded
from koikoi_net.game.round import Phase
from koikoi_net.game.view import View
from koikoi_net.language import _
from koikoi_net.link.chat import Phrase, Said
from koikoi_net.link.news import LinkState
from koikoi_net.play.frontend import Chat, Ending, InputEnded, Left, Opening, Rematch
from koikoi_net.terminal.answers import Answers
from koikoi_net.terminal.lines import flowing_columns, in_terminal, say, say_all
from koikoi_net.terminal.plain import board
from koikoi_net.terminal.plain.asking import ask, choices_meant, confirm, tidy, yes_or_no
from koikoi_net.terminal.plain.reference import lesson_lines, rules_lines
from koikoi_net.text import joined, quoted, with_commas
from koikoi_net.transport.routes import Path
from koikoi_net.transport.tasks import background
from koikoi_net.wording import opponent as wording
from koikoi_net.wording.advice import hint
from koikoi_net.wording.match import Names, narrate, standing
from koikoi_net.wording.names import names_at_table
from koikoi_net.wording.rules import rules_summary


class PlainScreen:
    def __init__(
        self,
        answers: Answers,
        debrief: Callable[[Ending], None],
        *,
        hints: bool = False,
        lesson: bool = False,
        attended: bool = False,  # whether to ask about a rematch
    ) -> None:
        self._answers, self._debrief = answers, debrief
        self._hints, self._lesson, self._attended = hints, lesson, attended
        self._names: Names = ("", "")
        self._other = self._id = self._prompt = ""
        self._chat: Chat | None = None
        self._has_chat = trio.Event()

    async def attend(self) -> None:
        """Hear what is typed out of turn."""
        await self._has_chat.wait()
        await self._answers.watch(self._out_of_turn)

    def start(self, opening: Opening, view: View) -> None:
        header = opening.header
        self._names = names_at_table(header, opening.seat, opening.opponent)
        self._other = self._names[1 - opening.seat]
        self._id, self._chat = header.id, opening.chat
        heading = _("Match {id} continues.") if opening.resumed else _("Match {id} begins.")
        say("", heading.format(id=header.id))
        if opening.opponent:
            you = _("You are {name}, and your fingerprint is {fingerprint}.").format(
                name=self._names[opening.seat],
                fingerprint=grouped(header.players[opening.seat].fingerprint),
            )
            say(you, *wording.introduction(opening.opponent))
        if not opening.is_rematch:
            say(*([] if opening.rules_read else rules_summary(header.rules)), "")
            if self._lesson:
                say(*lesson_lines(), "")
            if self._chat and self._chat.available:
                say(_("To talk, type say and your words, at any time."))
        if self._chat:
            self._has_chat.set()
        if view.match.number:
            score = standing(view.totals, self._names)
            say(_("Round {round}. Score: {score}.").format(round=view.match.number, score=score))

    def show(self, view: View) -> None:
        for event in view.match.events:
            if isinstance(event, RoundEnded):
                say_all(board.score_lines(event, self._names))
            elif sentence := narrate(event, self._names):
                say(sentence)
        round = view.round
        if round.phase is Phase.PLAY and round.mover != view.seat:
            if not round.turns:
                say(*board.table_lines(view), *board.hand_lines(view))
            say(_("Waiting for {name} to play...").format(name=self._other))

    async def choose(self, view: View) -> Choice:
        self._answers.forget_typing()
        say_all(board.question(view, self._names))
        prompt = _("Your choice (1-{last}, or ? for help):").format(last=len(view.legal))
        while True:
            answer = tidy(await self._ask(prompt))
            meant = choices_meant(answer, view)
            if len(meant) == 1:
                return meant[0]
            if meant:
                say(_("That fits more than one choice. Choose by number."))
            elif answer == "resign":
                if await confirm(self._answers, _("Resign, and lose the whole match?")):
                    return Resign()
            elif answer in ("q", "quit"):
                question = _("Leave? The match is kept, and can be resumed.")
                if await confirm(self._answers, question):
                    raise Left(_("you left"))
            else:
                await self._explain(answer, view)

    def link(self, state: LinkState) -> None:
        how = "" if state == LinkState.BACK else _("Ctrl-C leaves, and keeps the match.")
        news = wording.link_news(state, self._other, self._id)
        self._interject(*([news, how] if state == LinkState.LEFT else [joined(news, how)]))

    def route(self, path: Path) -> None:
        direct, relayed = _("The link is direct."), _("The link goes through a relay.")
        self._interject(direct if path.direct else relayed)

    def notice(self, text: str, command: str = "") -> None:
        self._interject(text, *([f"  {command}"] if command else []))

    def chat(self, said: Said) -> None:
        speaker, text = f"<{self._names[said.seat]}>", wording.chat_text(said)
        # If the terminal wrapped it, a part could pass for a line of the game.
        lines = flowing_columns([[speaker, text]]) if in_terminal() else [f"  {speaker} {text}"]
        self._interject(*lines)

    def rematch(self, rematch: Rematch) -> None:
        if not rematch.wishes.possible:
            self._prompt = ""  # the question is about to be withdrawn
        self._interject(wording.rematch_news(rematch.wishes, self._other))

    async def finish(self, ending: Ending) -> None:
        await trio.to_thread.run_sync(self._debrief, ending)
        if not (rematch := ending.rematch):
            return
        if self._attended and rematch.wishes.possible and not rematch.wishes.ours:
            with suppress(InputEnded):
                async with background() as tasks:
                    tasks.start_soon(self._withdraw_if_gone, rematch, tasks.cancel_scope)
                    await self._offer(rematch)
        await rematch.wait_if_asked()

    async def _offer(self, rematch: Rematch) -> None:
        self._answers.forget_typing()
        say("")
        if self._chat and rematch.wishes.theirs:
            say(wording.rematch_news(rematch.wishes, self._other))
        question = _("A rematch?") if self._chat else _("Play again?")
        while (wanted := yes_or_no(await self._ask(f"{question} [y/n]"))) is None:
            pass
        if wanted:
            rematch.ask()
            if not rematch.wishes.theirs:
                say(joined(wording.rematch_news(rematch.wishes, self._other), _("Ctrl-C leaves.")))

    @staticmethod
    async def _withdraw_if_gone(rematch: Rematch, question: trio.CancelScope) -> None:
        await rematch.wait_until(lambda: not rematch.wishes.possible)
        question.cancel()

    async def _ask(self, prompt: str) -> str:
        while True:
            self._prompt = prompt
            try:
                answer = await ask(self._answers, prompt)
            finally:
                self._prompt = ""
            if not self._talk(answer):
                return answer

    def _interject(self, *lines: str) -> None:
        """News may come while a question is open."""
        if self._prompt:
            print()
        say(*lines)
        if self._prompt:
            print(self._prompt, end=" ", flush=True)

    def _out_of_turn(self, line: str) -> bool:
        if self._talk(line):
            return True
        if self._answers.is_terminal and line:
            say(_("It is not your turn. To talk, type say and your words. Ctrl-C leaves."))
        return self._answers.is_terminal

    def _talk(self, line: str) -> bool:
        """Whether the line was a command of the chat."""
        command, text = [*line.split(maxsplit=1), "", ""][:2]
        chat, command = self._chat, tidy(command)
        if not chat or command not in ("say", "mute", "unmute"):
            return False
        phrases = {str(number): phrase for number, phrase in enumerate(Phrase, 1)}
        if command != "say":
            chat.muted = command == "mute"
            say(_("Chat is muted, until you type unmute.") if chat.muted else _("Chat is on."))
        elif not text:
            say(_("Type say and your words, or say and one of these numbers. mute hides chat."))
            say_all(f"  {n}. {wording.phrase_text(phrase)}" for n, phrase in phrases.items())
        else:
            phrase = phrases.get(tidy(text))
            if unsaid := chat.say(wording.phrase_text(phrase) if phrase else text, phrase):
                say(wording.why_unsaid(unsaid))
        return True

    async def _explain(self, answer: str, view: View) -> None:
        if answer in ("rules", "yaku"):
            say_all(rules_lines(view.rules))
        elif answer == "score":
            results = view.match.results
            say_all(board.score_sheet(results, self._names) if results else [_("No score yet.")])
        elif answer == "table":
            say_all(board.question(view, self._names))
        elif answer in ("h", "hint") and self._hints:
            advice = await trio.to_thread.run_sync(advise, view, abandon_on_cancel=True)
            number = list(view.legal).index(advice.choice) + 1
            say(joined(_("Hint: {number}.").format(number=number), hint(advice)))
        else:
            if answer not in ("", "?", "help"):
                say(_("{answer} is not one of the choices.").format(answer=quoted(answer)))
            extra = with_commas(["hint"] if self._hints else ["say", "mute"])
            # Translators: the words to type stay in English.
            text = _(
                "Type a choice's number, or its card, such as 8-1 or moon. Or type: table, rules, "
                "score, {more}, quit (resume later) or resign (lose the match)."
            )
            say(text.format(more=extra))
