// Stands in for Pyodide's interrupt buffer, which needs headers that a static host does not send.
// Python reads its first item all the time. A few times in a second, that asks the page.
(sendPrinted) => {
  const SIGINT = 2;
  const MILLISECONDS = 250;
  let address, asked;

  function wasClicked() {
    sendPrinted();
    if (!address) return false;
    const request = new XMLHttpRequest();
    request.open("POST", address.url, false);
    request.send(address.body);
    asked = performance.now();
    return request.responseText === "true";
  }

  return {
    sendPrinted,
    wasClicked,
    askAt(text) {
      address = text && JSON.parse(text);
      asked = performance.now();
    },
    get 0() {
      return performance.now() - asked > MILLISECONDS && wasClicked() ? SIGINT : 0;
    },
    set 0(_) {},
  };
};
