import { createRecent, withCommas } from '@x-cli/util'
import { SourceError, type SourceFile } from '../problems/problem.js'
import { isUrl } from './file-kinds.js'
import type { Inputs } from './inputs.js'
import { MAX_DOCUMENT_CHARACTERS, MAX_DOCUMENT_FILES, MAX_REMOTE_FILES, PARALLEL_FETCHES } from './limits.js'
import { parseText } from './parse.js'
import { readText } from './read.js'
import { fetchText, publicUrl } from './remote.js'

const REMEMBERED_DOCUMENTS = 16

/** For each of the latest documents, the files of its last run, so that a watcher parses only what changed. */
const lastRuns = createRecent<{ files?: Map<string, SourceFile> }>(REMEMBERED_DOCUMENTS)

/**
 * The files of one document, each read when a reference first leads to it. Reading is synchronous, so a URL is
 * only noted, and the caller walks the document again after `catchUp`.
 */
export class DocumentFiles {
  readonly #known = new Map<string, SourceFile | SourceError>()
  readonly #pending = new Set<string>()
  readonly #previous: Map<string, SourceFile> | undefined
  readonly #kept = new Map<string, SourceFile>()
  readonly #inputs: Inputs
  #characters = 0
  #fetched = 0

  constructor(entry: string, inputs: Inputs) {
    this.#inputs = inputs
    const lastRun = lastRuns(entry, () => ({}))
    this.#previous = lastRun.files
    lastRun.files = this.#kept
  }

  /** The file at an absolute path or a URL, why it cannot be read, or undefined until `catchUp` has run. */
  get(location: string): SourceFile | SourceError | undefined {
    if (!this.#known.has(location)) {
      if (isUrl(location)) this.#pending.add(location)
      else this.#known.set(location, this.#read(location))
    }
    return this.#known.get(location)
  }

  /** As `get`, for a caller that can wait. */
  async load(location: string): Promise<SourceFile | SourceError> {
    while (!this.get(location)) await this.catchUp()
    return this.get(location) as SourceFile | SourceError
  }

  /** Puts a source in the place of a file. */
  set(location: string, source: SourceFile): void {
    this.#known.set(location, source)
  }

  sources(): SourceFile[] {
    return [...this.#known.values()].filter((known): known is SourceFile => !(known instanceof SourceError))
  }

  /** Fetches the URLs that `get` has noted. False if there was none. */
  async catchUp(): Promise<boolean> {
    const urls = [...this.#pending]
    this.#pending.clear()
    const queue = urls.values()
    const work = async (): Promise<void> => {
      for (const url of queue) this.#known.set(url, await this.#fetch(url).catch(asSourceError))
    }
    await Promise.all(Array.from({ length: PARALLEL_FETCHES }, work))
    return urls.length > 0
  }

  #read(file: string): SourceFile | SourceError {
    try {
      if (this.#known.size >= MAX_DOCUMENT_FILES) throw overLimit(`${withCommas(MAX_DOCUMENT_FILES)} files`)
      this.#inputs.files.add(file)
      const text = this.#counted(readText(file))
      const previous = this.#previous?.get(file)
      const source = previous?.text === text ? previous : { file, text, data: parseText(file, text) }
      // JSON parses quickly, and a large file would weigh on all that follows the compilation.
      if (!/\.json$/i.test(file)) this.#kept.set(file, source)
      return source
    } catch (error) {
      return asSourceError(error)
    }
  }

  async #fetch(url: string): Promise<SourceFile> {
    if (++this.#fetched > MAX_REMOTE_FILES) throw overLimit(`${MAX_REMOTE_FILES} remote files`)
    const file = publicUrl(url)
    const text = this.#counted(await fetchText(url))
    this.#inputs.remoteTexts.set(file, text)
    return { file, text, data: parseText(file, text) }
  }

  #counted(text: string): string {
    this.#characters += text.length
    if (this.#characters > MAX_DOCUMENT_CHARACTERS) throw overLimit(`${MAX_DOCUMENT_CHARACTERS / 2 ** 20} MiB of text`)
    return text
  }
}

const overLimit = (limit: string): SourceError =>
  new SourceError('too-large', `The document is over the limit of ${limit}.`)

function asSourceError(error: unknown): SourceError {
  if (error instanceof SourceError) return error
  throw error
}
