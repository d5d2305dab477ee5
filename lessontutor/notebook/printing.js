// JupyterLite sends the page a message for each piece that is printed, and a loop's thousands of
// them freeze it, ■ and all. So we join them, until Python sends something else or is asked to.
(() => {
  const post = self.postMessage.bind(self);
  let held;

  function sendPrinted() {
    if (held) post({ _kernelMessage: held });
    held = null;
  }

  self.postMessage = (message, ...more) => {
    const piece = message._kernelMessage;
    if (piece?.type !== "stream") {
      sendPrinted();
      post(message, ...more);
    } else if (held?.bundle.name === piece.bundle.name) {
      held.bundle.text += piece.bundle.text;
    } else {
      sendPrinted();
      held = piece;
      setTimeout(sendPrinted);
    }
  };

  return sendPrinted;
})();
