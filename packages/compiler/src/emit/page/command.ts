import { fenced } from './text.js'

/** What a shell's quotes or a skill loader would read as syntax. JSON can spell each of them another way. */
const SYNTAX = /['`\u007f-\u009f\u2028\u2029]|\$(?=\d|ARGUMENTS|\{)/g

/** A shell line that pipes a `tool.call` into the runtime. */
export function pipedCall(paramsJson: string, runtime: string): string {
  const request = `{"jsonrpc":"2.0","id":1,"method":"tool.call","params":${paramsJson}}`
  const quoted = request.replace(SYNTAX, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`)
  // Some shells' echo reads backslashes.
  const print = quoted.includes('\\') ? "printf '%s\\n'" : 'echo'
  return fenced(`${print} '${quoted}' | ${runtime}`, 'sh')
}

export const shellLine = (words: string[]): string =>
  words.map((word) => (/^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(' ')
