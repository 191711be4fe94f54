import type { JSONPathEnvironment } from 'json-p3'

/** An RFC 9535 engine, which is loaded on first use. */
export async function loadJsonPath(): Promise<JSONPathEnvironment> {
  const { JSONPathEnvironment, jsonpath } = await import('json-p3')
  // The library's default refuses a `..` through more than 50 levels.
  const engine = new JSONPathEnvironment({ maxRecursionDepth: Infinity })
  for (const [name, Matcher] of Object.entries({
    match: jsonpath.functions.Match,
    search: jsonpath.functions.Search,
  })) {
    // People write `\d`, which I-Regexp (RFC 9485) lacks. With the check, such a pattern would match nothing.
    const matcher = new Matcher({ iRegexpCheck: false })
    // RFC 9535 matches only strings, where the library would take `null` as the text "null".
    const call = (value: unknown, pattern: string): boolean => typeof value === 'string' && matcher.call(value, pattern)
    engine.functionRegister.set(name, { argTypes: matcher.argTypes, returnType: matcher.returnType, call })
  }
  return engine
}
