import { Sampler, type Schemas } from '@x-cli/ir'
import { parseJson } from '@x-cli/wire'
import RandExp from 'randexp'
import type { PatternTests } from '../../core/patterns.js'
import { createFits } from './fit.js'

export const createSampler = (schemas: Schemas, patterns: PatternTests): Sampler =>
  new Sampler(schemas, { purpose: 'reply', fits: createFits(schemas, patterns), RandExp, convert })

/** An id is text in a path, and may be a number in a reply. Where null is not allowed, the empty value says the same. */
function convert(value: unknown): unknown[] {
  if (value === null) return ['', 0, false, []]
  if (typeof value !== 'string') return [`${value}`]
  if (/^-?(0|[1-9]\d{0,30})(\.\d+)?$/.test(value)) return [parseJson(value)]
  return /^\d{1,15}$/.test(value) ? [Number(value)] : []
}
