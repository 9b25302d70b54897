// WebSockets by number. What they carry, and when to dial again, is Python's to know.

export function sockets(call) {
  const open = new Map();

  function close(number) {
    const socket = open.get(number);
    if (!socket) return;
    open.delete(number);
    socket.onmessage = socket.onclose = null;
    socket.close();
  }

  function dial(number, url, subprotocols) {
    const socket = new WebSocket(url, subprotocols.toJs());
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }) => call("heard", number, data);
    socket.onclose = ({ code }) => {
      open.delete(number);
      call("closed", number, code);
    };
    open.set(number, socket);
  }

  return { dial, close, send: (number, bytes) => open.get(number)?.send(bytes.toJs()) };
}
