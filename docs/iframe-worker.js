// The search runs in a worker, which browsers refuse to a page that is opened from a folder.
// There, a hidden frame runs the worker's script instead.
if (location.protocol === "file:") {
  window.Worker = class extends EventTarget {
    constructor(script) {
      super();
      const frame = document.createElement("iframe");
      frame.hidden = true;
      frame.srcdoc = `<script src="${script}"></script>`;
      this.scope = new Promise((resolve) => {
        frame.onload = () => {
          frame.contentWindow.postMessage = (data) => deliver(this, data);
          resolve(frame.contentWindow);
        };
      });
      document.body.append(frame);
    }

    async postMessage(data) {
      deliver(await this.scope, data);
    }
  };

  const deliver = (target, data) => target.dispatchEvent(new MessageEvent("message", { data }));
}
