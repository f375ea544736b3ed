/** A page with `{{< guess >}}`. */
import { startGuesses } from "../features/guess/guess";

startGuesses();
