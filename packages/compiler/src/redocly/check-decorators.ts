// Redocly skips a decorator that it does not know, and a filter with a mistake removes nothing. Neither is reported.
import { type Config, getMajorSpecVersion, type SpecVersion } from '@redocly/openapi-core'
import { didYouMean, isRecord } from '@x-cli/util'
import { SourceError, type SourceFile } from '../problems/problem.js'
import type { RedoclyApi } from './apis.js'

const KINDS = ['decorators', 'preprocessors'] as const
const VERSIONS = ['oas2', 'oas3_0', 'oas3_1', 'oas3_2'] as const
const FILTER_OPTIONS = ['property', 'value', 'matchStrategy', 'applyTo']
const OPTIONS = new Map([
  ['remove-x-internal', ['internalFlagProperty']],
  ['filter-in', FILTER_OPTIONS],
  ['filter-out', FILTER_OPTIONS],
])

type Decorator = [name: string, options: unknown]

const listEnabled = (settings: Config, kind: (typeof KINDS)[number], version: SpecVersion): Decorator[] =>
  Object.entries<unknown>(settings[kind][version]).filter(([, value]) => value !== 'off' && value !== false)

export const hasDecorators = (settings: Config): boolean =>
  KINDS.some((kind) => VERSIONS.some((version) => listEnabled(settings, kind, version).length > 0))

/** Gives all that will run on a document with these files. Throws a SourceError. */
export function checkDecorators(
  { config, settings }: RedoclyApi,
  version: SpecVersion,
  sources: SourceFile[],
): Decorator[] {
  const major = getMajorSpecVersion(version) as 'oas2' | 'oas3'
  return KINDS.flatMap((kind) => {
    const known = settings.plugins.flatMap((plugin) => Object.keys(plugin[kind]?.[major] ?? {}))
    const enabled = listEnabled(settings, kind, version)
    for (const [name, options] of enabled) {
      const fault = known.includes(name)
        ? findFault([name, options], sources)
        : `is none of the ${kind} that Redocly or a plugin has for this version of OpenAPI.${didYouMean(name, known)}`
      const where = fault && config.locate((text) => text === name)
      if (where) throw new SourceError('bad-redocly-config', `"${name}" ${fault}`, where)
    }
    return enabled
  })
}

function findFault([name, options]: Decorator, sources: SourceFile[]): string | undefined {
  if (!options) return 'has no value. Write "on", "off" or its options.'
  const allowed = OPTIONS.get(name)
  if (!allowed) return undefined
  const { severity: _, ...given } = isRecord(options) ? options : {}
  const unknown = Object.keys(given).find((key) => !allowed.includes(key))
  if (unknown) return `has no option "${unknown}".${didYouMean(unknown, allowed)}`
  if (name === 'remove-x-internal') return findNearMiss(given.internalFlagProperty ?? 'x-internal', [], sources)
  const { property, value, matchStrategy = 'any' } = given
  if (property == null || value == null) return 'needs both "property" and "value".'
  if (matchStrategy !== 'any' && matchStrategy !== 'all') return 'takes "any" or "all" as its "matchStrategy".'
  return findNearMiss(property, [value].flat(), sources)
}

const fold = (value: unknown): string =>
  String(value)
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s\p{P}]+$/u, '')
    .trim()

/** A property or a value that the document has only in another case, or as text where the filter has none. */
function findNearMiss(property: unknown, values: unknown[], sources: SourceFile[]): string | undefined {
  const [keys, found] = [new Set<unknown>(), new Set<unknown>()]
  const visit = (node: unknown): void => {
    if (typeof node !== 'object' || node === null) return
    for (const [key, inner] of Object.entries(node)) {
      keys.add(key)
      if (key === property) for (const item of [inner].flat()) if (typeof item !== 'object') found.add(item)
      visit(inner)
    }
  }
  for (const { data } of sources) visit(data)
  for (const [wanted, present] of [[property, keys] as const, ...values.map((value) => [value, found] as const)]) {
    const near = present.has(wanted) ? undefined : [...present].find((each) => fold(each) === fold(wanted))
    if (near !== undefined) return `looks for ${JSON.stringify(wanted)}, but the document has ${JSON.stringify(near)}.`
  }
  return undefined
}
