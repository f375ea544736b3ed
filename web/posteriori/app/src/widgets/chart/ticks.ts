/** Round numbers for an axis, written in the page's language. */

import type { Axis } from "../../model/outputs/chart";
import { language } from "../../platform/messages";

export type Tick = [at: number, name: string];

const formats = new Map<string, Intl.NumberFormat>();

function fixed(value: number, decimals: number, useGrouping = false): string {
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  const key = `${decimals} ${useGrouping}`;
  const format = formats.get(key) ?? new Intl.NumberFormat(language, { ...digits, useGrouping });
  formats.set(key, format);
  return format.format(value).replace("-", "−");
}

function scientific(value: number, digits: number): string {
  const [mantissa = "", exponent = ""] = value.toExponential(Math.min(15, digits)).split("e");
  const raised = String(Number(exponent)).replace(/./g, (sign) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(sign)] ?? "⁻");
  const decimals = String(Number(mantissa)).split(".")[1]?.length ?? 0;
  return `${Number(mantissa) === 1 ? "" : `${fixed(Number(mantissa), decimals)}×`}10${raised}`;
}

const magnitude = (value: number) => Math.floor(Math.log10(Math.abs(value)) + 1e-9);

/** `power` is that of the last digit that matters, and `largest` decides the notation for the whole axis. */
function name(value: number, power: number, largest: number): string {
  if (value === 0) return "0";
  const grouped = largest >= 1e4; // Not years.
  if (largest >= 1e-4 && largest < 1e7) return fixed(value, Math.min(20, Math.max(0, -power)), grouped);
  return scientific(value, Math.max(0, magnitude(value) - power));
}

function linearTicks(low: number, high: number, most: number, whole: boolean): Tick[] {
  const rough = Math.max((high - low) / most, whole ? 1 : 1e-307);
  const unit = 10 ** magnitude(rough);
  const step = unit * ([1, 2, 5].find((factor) => factor * unit >= rough * (1 - 1e-9)) ?? 10);
  const first = Math.ceil(low / step - 1e-9);
  const count = Math.min(most + 1, Math.floor(high / step + 1e-9) - first + 1);
  return Array.from({ length: count }, (_, index) => {
    const at = (first + index) * step;
    return [at, name(at, magnitude(step), Math.max(-low, high))];
  });
}

function logTicks(low: number, high: number, most: number): Tick[] {
  const stride = Math.ceil((Math.log10(high) - Math.log10(low)) / most);
  const between = (factors: number[]) => {
    const ticks: Tick[] = [];
    for (let power = stride * Math.floor(magnitude(low) / stride); power <= magnitude(high); power += stride) {
      for (const at of factors.map((factor) => factor * 10 ** power)) {
        const inside = at >= low * (1 - 1e-9) && at <= high * (1 + 1e-9);
        if (inside) ticks.push([at, name(at, power, low < 1e-5 || high >= 1e7 ? Infinity : Math.max(1, high))]);
      }
    }
    return ticks;
  };
  const fine = between([1, 2, 5]);
  return stride === 1 && fine.length <= most + 1 ? fine : between([1]);
}

/** At most `most` + 1 ticks, and at least two where the axis has room for two round numbers. */
export function numberTicks(axis: Axis, most: number): Tick[] {
  const low = Math.min(...axis.limits);
  const high = Math.max(...axis.limits);
  let ticks: Tick[] = [];
  for (let allowed = most; ticks.length < 2 && allowed <= most + 3; allowed++) {
    ticks = axis.log && high / low >= 10 ? logTicks(low, high, allowed) : linearTicks(low, high, allowed, axis.whole);
  }
  return ticks;
}
