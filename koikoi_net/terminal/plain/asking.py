"""Questions on a line, and what a player may type for an answer."""

from koikoi_net.game.cards import code
from koikoi_net.game.choices import STOP, Choice, Play, Take
from koikoi_net.game.view import View
from koikoi_net.language import _, languages, pgettext, speaking
from koikoi_net.safe_text import printable
from koikoi_net.terminal.answers import Answers
from koikoi_net.terminal.lines import say
from koikoi_net.text import narrowed
from koikoi_net.wording.cards import cards_by_name

# The game's own calls are understood in every language, with or without a catalogue.
_STOP = (
    "s",
    "stop",
    "shobu",
    "shoubu",
    "勝負",
    "しょうぶ",
    "あがり",
    "上がり",
    "胜负",
    "收手",
    "结束",
    "結束",
)
_KOI_KOI = ("k", "koikoi", "koi-koi", "koi koi", "こいこい", "コイコイ", "来来", "來來")


async def ask(answers: Answers, prompt: str) -> str:
    print(printable(prompt), end=" ", flush=True)
    echoed = False
    try:
        answer = await answers.next()
        echoed = answers.is_terminal
    finally:
        if not echoed:
            print(flush=True)
    return answer


def tidy(answer: str) -> str:
    """Whatever its width, case and spacing."""
    return " ".join(narrowed(answer).casefold().split())


def yes_or_no(answer: str) -> bool | None:
    if tidy(answer) in ("y", "yes", pgettext("answer", "yes")):
        return True
    if tidy(answer) in ("n", "no", pgettext("answer", "no")):
        return False
    say(_("Please type y or n."))
    return None


async def confirm(answers: Answers, question: str) -> bool:
    while (agreed := yes_or_no(await ask(answers, f"{question} [y/n]"))) is None:
        pass
    return agreed


def choices_meant(answer: str, view: View) -> list[Choice]:
    """By number, by a card's code, or by a name in any language."""
    answer = tidy(answer)
    named = set()
    for language in languages():
        with speaking(language):
            named |= {
                c for name, cards in cards_by_name().items() if tidy(name) == answer for c in cards
            }

    def fits(choice: Choice) -> bool:
        if isinstance(choice, Play | Take):
            return choice.card in named or answer == code(choice.card)
        if choice == STOP:
            return answer in (*_STOP, tidy(_("Stop")))
        return answer in (*_KOI_KOI, tidy(_("Koi-koi")))

    return [c for n, c in enumerate(view.legal, 1) if answer == str(n) or fits(c)]
