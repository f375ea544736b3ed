/** Any page with `{{< exercise >}}`. */
import { mountExercises } from "../exercise/mount";

mountExercises();
