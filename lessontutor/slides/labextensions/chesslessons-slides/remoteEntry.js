// JupyterLab asks a prebuilt extension for `init` and `get`. Written by hand, they need no build.
// No file may move to a folder called "static": browsers are told to keep those for ever.
{
  const here = document.currentScript.src;
  let shared;

  async function borrow(name) {
    const [module] = Object.values(shared[name]);
    return (await module.get())();
  }

  (window._JUPYTERLAB ??= {})["chesslessons-slides"] = {
    init(scope) {
      shared = scope;
    },
    async get(file) {
      const { makePlugin } = await import(new URL(file, here));
      const plugin = await makePlugin(borrow);
      return () => ({ __esModule: true, default: plugin });
    },
  };
}
