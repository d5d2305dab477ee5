// Stands in for Pyodide's interrupt buffer, which needs headers that a static host does not send.
// Python reads its first item all the time. A few times in a second, that asks the page.
(sendPrinted, raiseAtNextStep) => {
  const SIGINT = 2;
  const MILLISECONDS = 250;
  let address, asked, clicks;

  function wasClicked() {
    sendPrinted();
    if (!address) return false;
    const request = new XMLHttpRequest();
    request.open("POST", address.url, false);
    request.send(address.body);
    asked = performance.now();
    return request.responseText === "true";
  }

  // A signal is lost while Python words an error, as in a loop around `try: int("four")`.
  // But only a signal reaches into one long operation, so a second click sends that.
  function interrupt() {
    if (++clicks % 2 === 0) return SIGINT;
    raiseAtNextStep();
    return 0;
  }

  return {
    sendPrinted,
    wasClicked,
    askAt(text) {
      address = text && JSON.parse(text);
      asked = performance.now();
      clicks = 0;
    },
    get 0() {
      return performance.now() - asked > MILLISECONDS && wasClicked() ? interrupt() : 0;
    },
    set 0(_) {},
  };
};
