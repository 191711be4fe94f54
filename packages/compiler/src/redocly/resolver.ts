import { BaseResolver, type Document, type NormalizedProblem, Source } from '@redocly/openapi-core'
import { parsePointer } from '../load/pointer.js'
import type { Reporter, SourceFile, Where } from '../problems/problem.js'

/** Gives Redocly the files that our loader has read. Its own resolver would fetch any URL. */
export class LoaderResolver extends BaseResolver {
  readonly #load: (location: string, base: string | null) => Promise<SourceFile>

  /** Redocly changes the data that `load` gives, so that must be a copy. */
  constructor(load: (location: string, base: string | null) => Promise<SourceFile>) {
    super()
    this.#load = load
  }

  override resolveDocument<Data>(base: string | null, ref: string): Promise<Document<Data>> {
    const location = this.resolveExternalRef(base, ref)
    const document =
      this.cache.get(location) ??
      this.#load(location, base).then(({ text, data }) => ({ source: new Source(location, text), parsed: data }))
    this.cache.set(location, document)
    return document as Promise<Document<Data>>
  }
}

export function locateProblem({ location: [place] }: NormalizedProblem): Where | undefined {
  const pointer = place?.pointer && place.pointer !== '#/' ? parsePointer(place.pointer) : []
  return place && { file: place.source.absoluteRef, pointer, atKey: 'reportOnKey' in place && place.reportOnKey }
}

export function reportProblem(problem: NormalizedProblem, reporter: Reporter, where = locateProblem(problem)): void {
  reporter[problem.severity === 'error' ? 'error' : 'warn'](problem.ruleId, describeProblem(problem), where)
}

/** Redocly's message, with what it offers as a cure. */
export function describeProblem({ message, suggest, reference }: NormalizedProblem): string {
  const hint = suggest[0] ? ` Did you mean "${suggest[0]}"?` : ''
  return `${message.trim()}${hint}${reference ? `\nSee ${reference}` : ''}`
}
