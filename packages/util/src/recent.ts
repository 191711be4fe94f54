/** Remembers a value for each of the `size` keys that were used last. */
export function createRecent<Value>(size: number): (key: string, make: () => Value) => Value {
  const values = new Map<string, Value>()
  return (key, make) => {
    const value = values.get(key) ?? make()
    // A map keeps its order, so the first is the one that was used longest ago.
    values.delete(key)
    values.set(key, value)
    if (values.size > size) values.delete(values.keys().next().value as string)
    return value
  }
}
