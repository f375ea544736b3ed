/** Any page with `{{< exercise >}}`. */
import { mountExercises } from "../widgets/exercise/mount";

mountExercises();
