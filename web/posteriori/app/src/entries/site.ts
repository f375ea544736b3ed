/** On every page. */
import { startLanguageSwitch } from "../page/language-switch";

startLanguageSwitch();
