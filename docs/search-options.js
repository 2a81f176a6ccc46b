// To the search, a leading hyphen means "without this word", so `--paper` would find nothing.
// On its way to the search's worker, an option becomes the word under which tools/reference.py
// has indexed it: `--per-page` becomes `option_per_page`.
{
  const send = Worker.prototype.postMessage;
  const indexedWord = (_option, name) => `option_${name.replaceAll("-", "_")}`;

  Worker.prototype.postMessage = function (message) {
    if (typeof message.data !== "string") {
      return send.call(this, message);
    }
    const query = message.data.replace(/(?<!\S)--([\w-]*)/g, indexedWord);
    return send.call(this, { ...message, data: query });
  };
}
