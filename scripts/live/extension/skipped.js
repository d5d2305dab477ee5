// After an error, JupyterLite skips the cells that wait, but leaves them showing [*] for ever.
export function releaseSkipped(kernel) {
  const execute = kernel.requestExecute;
  const waiting = new Set();

  kernel.requestExecute = (...request) => {
    const run = execute.apply(kernel, request);
    const forget = () => waiting.delete(run);
    waiting.add(run);
    run.done.then(forget, forget);
    return run;
  };

  kernel.anyMessage.connect(async (_, { msg }) => {
    if (msg.header.msg_type !== "execute_reply" || msg.content.status !== "error") return;
    const earlier = [...waiting];
    // The kernel answers in turn, so whatever has not ended by then was skipped.
    await kernel.requestKernelInfo().catch(() => null);
    earlier.filter((run) => waiting.has(run)).forEach((run) => run.dispose());
  });
}
