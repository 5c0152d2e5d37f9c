"""uvicorn's protocols, each with one change."""

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

_LONGEST_HEAD = 64 * 1024


class Http(HttpToolsProtocol):
    """The quicker parser, which by itself would read a request's head of any length."""

    _unparsed = 0  # Bytes since the head ended or a part of the body came, so trailers count too.

    def data_received(self, data: bytes) -> None:
        self._unparsed += len(data)
        super().data_received(data)
        if self._unparsed > _LONGEST_HEAD and not self.transport.is_closing():
            self.send_400_response("The request's headers are too long.")

    def on_headers_complete(self) -> None:
        self._unparsed = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._unparsed = 0
        super().on_body(body)


class Socket(WebSocketsSansIOProtocol):
    """Pings only a peer that has been silent. A page speaks every few seconds by itself."""

    _has_spoken = False

    def send_receive_event_to_app(self) -> None:
        self._has_spoken = True
        super().send_receive_event_to_app()

    def send_keepalive_ping(self) -> None:
        if self._has_spoken:
            self._has_spoken = False
            self.schedule_ping()
        else:
            super().send_keepalive_ping()
