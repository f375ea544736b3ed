/** Evaluates a short sum whose numbers have already been read. */

export type Token = number | string;

/** NaN when the tokens are not a sum. */
export function evaluate(tokens: Token[]): number {
  let position = 0;

  function take(symbol: string): boolean {
    const found = tokens[position] === symbol;
    if (found) position += 1;
    return found;
  }

  // A colon binds last, so that 1*18:99 and 1/4:3/4 are the odds they look like.
  function ratio(): number {
    const left = sum();
    return take(":") ? left / sum() : left;
  }

  function sum(): number {
    let value = product();
    for (;;) {
      if (take("+")) value += product();
      else if (take("-")) value -= product();
      else return value;
    }
  }

  function product(): number {
    let value = signed();
    for (;;) {
      if (take("*") || tokens[position] === "(" || tokens[position] === "√") value *= signed();
      else if (take("/")) value /= signed();
      else return value;
    }
  }

  function signed(): number {
    if (take("-")) return -signed();
    take("+");
    const value = operand();
    return take("^") ? value ** signed() : value;
  }

  function operand(): number {
    if (take("√")) return Math.sqrt(operand());
    const base = take("(") ? bracketed() : number();
    return take("%") ? base / 100 : base;
  }

  function bracketed(): number {
    const value = ratio();
    return take(")") ? value : Number.NaN;
  }

  function number(): number {
    const token = tokens[position++];
    return typeof token === "number" ? token : Number.NaN;
  }

  const value = ratio();
  return position === tokens.length ? value : Number.NaN;
}
