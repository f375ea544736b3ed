/** The page's end of the talk with the package's frame. */
import { Refusal } from "../../model/assignment/assignment";
import { PACKAGE_VERSION, type Seat, type ToFrame, type ToPage } from "../../model/scorm/protocol";

export class Frame {
  private readonly origin: string;

  /**
   * Any site may frame this page, but is heard only if the window's name gives its true origin. Saved work is kept
   * under that name, so what a student did in one platform is never sent to another. Throws a Refusal.
   */
  constructor() {
    if (window.parent === window || !window.name.startsWith("[")) throw new Refusal("no_frame");
    [this.origin] = JSON.parse(window.name) as Seat;
  }

  async launch(): Promise<ToPage & { type: "launch" }> {
    const launch = await new Promise<ToPage & { type: "launch" }>((resolve) => {
      this.on("launch", resolve);
      this.tell({ type: "hello" });
    });
    if (launch.contents.version > PACKAGE_VERSION) throw new Refusal("other_version");
    return launch;
  }

  tell(message: ToFrame): void {
    window.parent.postMessage(message, this.origin);
  }

  on<Type extends ToPage["type"]>(type: Type, listener: (message: ToPage & { type: Type }) => void): void {
    addEventListener("message", ({ origin, source, data }) => {
      if (origin === this.origin && source === window.parent && data?.type === type) listener(data);
    });
  }
}
