/** Outputs can be forged, so what is typed as a list may be anything. */
export function isList<Item>(list: Item[] | undefined, most: number, isItem: (item: Item) => boolean): boolean {
  return Array.isArray(list) && list.length <= most && list.every((item) => item !== undefined && isItem(item));
}
