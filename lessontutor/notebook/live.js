// Says when Python cannot answer, and puts the widget beside it out of use. It reads what the page
// knows of its kernel already: asking again and again would keep an idle kernel awake.

const RESTARTED = `Python was restarted, so this does not work any more.
  Run the cells above it, and then run this cell again.`;
// With no kernel, JupyterLab's Run All starts one for the first cell, and only clears the others.
const STOPPED = `Python was stopped, so this does not work any more. First run the top code cell
  of this notebook, which starts Python again. When it has finished, click this cell, choose
  Run > Run All Above Selected Cell, and then run this cell.`;
const LOST = `The connection to Python is lost. If it does not come back, choose Kernel >
  Reconnect to Kernel. If JupyterLab was stopped, start it again and open this notebook there.`;

function lastBefore(node, selector) {
  while (node.getRootNode().host) node = node.getRootNode().host;
  const isBefore = (other) => node.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_PRECEDING;
  return [...node.ownerDocument.querySelectorAll(selector)].findLast(isBefore);
}

// The picture and the line that stand in for a widget are not needed once it is on the page.
function hideStandIns(el) {
  const placed = new ResizeObserver(() => {
    const line = el.offsetWidth && lastBefore(el, ".chesslessons-still");
    if (!line?.offsetWidth) return;
    const picture = line.matches(".chesslessons-pictured") && lastBefore(line, "img");
    for (const part of [line, picture]) if (part) part.style.display = "none";
    placed.disconnect();
  });
  placed.observe(el);
}

function render({ model, el }) {
  hideStandIns(el);
  const [manager, id] = [model.widget_manager, model.get("comm_id")];
  if (manager?.kernel === undefined) return; // Not every front end lets a widget see its kernel.
  let speaker, forgotten;

  // A restart from another tab shows only in this: the messages come from a new session.
  async function overhear(kernel, { header }) {
    if (header.session === speaker) return;
    speaker = header.session;
    const reply = await kernel.requestCommInfo({}).catch(() => null);
    if (reply?.content.comms) forgotten = !(id in reply.content.comms);
  }

  function trouble({ kernel }) {
    if (!kernel) return STOPPED;
    // A dead kernel counts as lost until JupyterLab lets go of it: only then can another start.
    if (kernel.connectionStatus !== "connected") return LOST;
    if (forgotten || !kernel.hasComm(id)) return RESTARTED;
    return "";
  }

  function look() {
    const words = trouble(manager);
    if (el.textContent !== words) el.textContent = words;
    el.nextElementSibling?.toggleAttribute("inert", words !== "");
  }

  el.setAttribute("role", "alert");
  manager.kernel?.iopubMessage.connect(overhear);
  const timer = setInterval(look, 300);
  return () => {
    clearInterval(timer);
    manager.kernel?.iopubMessage.disconnect(overhear);
  };
}

export default { render };
