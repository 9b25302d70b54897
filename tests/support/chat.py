"""A screen's end of the chat, with the link's own limits and no link."""

from koikoi_net.link import chat
from koikoi_net.play.frontend import Chat
from koikoi_net.protocol.codec import pack


class LoneChat(Chat):
    def __init__(self, show, seat):
        super().__init__(self._say)
        self.sent, self.linked = [], True
        self._show, self._chat = show, chat.Chat(seat)

    def _send(self, *message):
        pack(message)
        self.sent.append(message[1:])

    def _say(self, text, phrase):
        self._chat.available = self.available
        said = self._chat.say(text, phrase, self.linked and self._send, now=0)
        return said if isinstance(said, chat.Unsaid) else self._show(said)

    def hear(self, text, phrase):
        if (said := self._chat.hear(text, phrase, now=0)) and not self.muted:
            self._show(said)
