import { SourceError } from '../problems/problem.js'
import { MAX_ALIAS_CHARACTERS, MAX_NESTING } from './limits.js'

const CHARACTERS_PER_VALUE = 8

/** Refuses data that is nested too deeply, or that YAML aliases blow up, so that later walks need no guard. */
export function checkBounds(data: unknown, file: string, textLength: number): void {
  let budget = textLength * 5 + MAX_ALIAS_CHARACTERS
  const pointer: (string | number)[] = []

  const visit = (value: unknown, key: string | number): void => {
    budget -= CHARACTERS_PER_VALUE + (typeof value === 'string' ? value.length : 0)
    if (typeof value !== 'object' || value === null) return
    pointer.push(key)
    enter(value)
    pointer.pop()
  }
  const enter = (container: object): void => {
    if (pointer.length >= MAX_NESTING) {
      const message = `Values are nested more than ${MAX_NESTING} levels deep, or a YAML alias holds itself. Use $ref for recursion.`
      throw new SourceError('too-deep', message, { file, pointer })
    }
    if (Array.isArray(container)) container.forEach(visit)
    else for (const key in container) visit((container as Record<string, unknown>)[key], key)
    if (budget < 0) {
      const message = `YAML aliases add more than ${MAX_ALIAS_CHARACTERS.toLocaleString('en')} characters to this file. Use $ref to share large values.`
      throw new SourceError('alias-expansion', message, { file, pointer })
    }
  }
  if (typeof data === 'object' && data !== null) enter(data)
}
