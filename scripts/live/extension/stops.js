// Makes ■ work. A busy Python hears no message, so it asks us, by the way that `input()` takes.
const QUESTION = "chesslessons-stop";

export class Stops {
  #clicked = new Set();
  #page;
  #url;

  constructor(worker, baseUrl) {
    this.#page = worker.browsingContextId;
    this.#url = new URL(`api/stdin/${QUESTION}`, baseUrl).href;
    worker.registerStdinHandler(QUESTION, async (kernel) => this.#clicked.delete(kernel));
  }

  watch(kernel, notebook) {
    const body = JSON.stringify({ browsingContextId: this.#page, data: kernel.id });
    const stopAddress = JSON.stringify({ url: this.#url, body });
    const [execute, interrupt] = [kernel.requestExecute, kernel.interrupt];
    let question = null;

    kernel.requestExecute = (content, isDisposed, metadata) =>
      execute.call(kernel, content, isDisposed, { ...metadata, notebook: notebook(), stopAddress });

    kernel.interrupt = () => {
      if (kernel.status === "busy") this.#clicked.add(kernel.id);
      if (question) kernel.sendInputReply({ status: "ok", value: "" }, question);
      return interrupt.call(kernel);
    };

    kernel.anyMessage.connect((_, { msg }) => {
      if (msg.channel === "stdin") {
        question = msg.header.msg_type === "input_request" ? msg.header : null;
      }
    });
    // A click that came too late for its own cell must not stop the next one.
    kernel.statusChanged.connect((_, now) => now === "busy" || this.#clicked.delete(kernel.id));
  }
}
