const isUpper = (code: number): boolean => code >= 0x41 && code <= 0x5a
const isLower = (code: number): boolean => code >= 0x61 && code <= 0x7a

/** A letter or digit of the scripts that put spaces between words. */
const isInWord = (code: number): boolean =>
  code < 0x80 ? isLower(code) || isUpper(code) || (code >= 0x30 && code <= 0x39) : code >= 0xc0 && code < 0x0e00

/** Whether a word of a name such as `dagRun` or `DAGRun` starts here. `DAGs` is one word. */
const startsInsideName = (text: string, at: number): boolean =>
  isUpper(text.charCodeAt(at)) &&
  (!isUpper(text.charCodeAt(at - 1)) || (isLower(text.charCodeAt(at + 1)) && isLower(text.charCodeAt(at + 2))))

/**
 * One text of every tool, such as its summary, all in one string. To scan that for the few words of a query is far
 * quicker than to index every word first, and a shell client starts anew for each search.
 */
export class Column {
  readonly #text: string
  readonly #lowerCase: string
  /** Where each tool's text starts, and then where the last one ends. */
  readonly #starts: number[] = [0]

  constructor(texts: string[]) {
    // İ is the one letter that grows longer in lower case.
    this.#text = texts.join('\n').replaceAll('İ', 'I')
    this.#lowerCase = this.#text.toLowerCase()
    let end = 0
    for (const { length } of texts) {
      end += length + 1
      this.#starts.push(end)
    }
  }

  textAt(row: number): string {
    return this.#text.slice(this.#starts[row], (this.#starts[row + 1] as number) - 1)
  }

  /** The length of a tool's text, where the average is 1. */
  relativeLength(row: number): number {
    const length = (this.#starts[row + 1] as number) - (this.#starts[row] as number)
    return (length * (this.#starts.length - 1)) / (this.#text.length + 1)
  }

  /** Visits each word that begins with `prefix`. In a script without spaces, it visits `prefix` wherever that stands. */
  scan(prefix: string, visit: (row: number, word: string) => void): void {
    const text = this.#text
    const lowerCase = this.#lowerCase
    const isSpaced = isInWord(prefix.charCodeAt(0))
    let row = 0
    for (let at = lowerCase.indexOf(prefix); at >= 0; at = lowerCase.indexOf(prefix, at + 1)) {
      if (isSpaced && isInWord(text.charCodeAt(at - 1)) && !startsInsideName(text, at)) continue
      let end = at + prefix.length
      while (isSpaced && isInWord(text.charCodeAt(end)) && !startsInsideName(text, end)) end++
      while ((this.#starts[row + 1] as number) <= at) row++
      visit(row, lowerCase.slice(at, end))
    }
  }
}
