"""A page with no connection, so that a test can hand it a simulated tablet's content."""

import msgspec

from gorilla_tui.web.views import hello

# Clock probes are answered at once, and every other request is kept in `requests`.
LINK = """window.requests = [];
window.EventSource = class extends EventTarget {
  constructor() {
    super();
    window.tell = (name, data) => this.dispatchEvent(new MessageEvent(name, { data }));
  }
  close() {}
};
const realFetch = fetch;
window.fetch = async (url, options) => {
  if (url !== "/do") return realFetch(url);
  const { request } = JSON.parse(options.body);
  if (request.type === "clockprobe") tell("clock", JSON.stringify([request.sent, request.sent]));
  else requests.push(request);
  return new Response();
};"""


def cut_off(page):
    """Reloads the page. Returns a function that gives it an event, as if from the laptop."""

    def tell(name, data):
        page.evaluate("sent => tell(...sent)", [name, msgspec.json.encode(data).decode()])

    page.add_init_script(LINK)
    page.reload()
    tell("hello", hello("en"))
    return tell
