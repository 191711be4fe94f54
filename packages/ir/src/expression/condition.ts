import { compare, isTrue } from './compare.js'
import { ExpressionError, type Reference, resolveReference, type Scope } from './reference.js'
import { type Token, tokenize } from './tokens.js'

export type Comparison = '==' | '!=' | '<' | '<=' | '>' | '>='

/** One of Arazzo's simple conditions, such as `$statusCode == 200 && $response.body#/state != 'pending'`. */
export type Condition =
  | { literal: string | number | boolean | null }
  | { ref: Reference }
  | { not: Condition }
  | { all: Condition[] }
  | { any: Condition[] }
  | { compare: Comparison; left: Condition; right: Condition }

const MAX_CONDITION_DEPTH = 32
const COMPARISONS: readonly string[] = ['==', '!=', '<', '<=', '>', '>=']

/** Throws an ExpressionError. */
export function parseCondition(text: string): Condition {
  const parser = new Parser(tokenize(text), text.length)
  const condition = parser.either(0)
  parser.expectEnd()
  return condition
}

class Parser {
  readonly #tokens: Token[]
  readonly #length: number
  #next = 0

  constructor(tokens: Token[], length: number) {
    this.#tokens = tokens
    this.#length = length
  }

  either(depth: number): Condition {
    const any = [this.#both(depth)]
    while (this.#take('||')) any.push(this.#both(depth))
    return any.length > 1 ? { any } : (any[0] as Condition)
  }

  expectEnd(): void {
    if (this.#next < this.#tokens.length) this.#fail('"&&", "||" or the end')
  }

  #both(depth: number): Condition {
    const all = [this.#comparison(depth)]
    while (this.#take('&&')) all.push(this.#comparison(depth))
    return all.length > 1 ? { all } : (all[0] as Condition)
  }

  #comparison(depth: number): Condition {
    const left = this.#operand(depth)
    const operator = COMPARISONS.find((candidate) => this.#take(candidate))
    return operator ? { compare: operator as Comparison, left, right: this.#operand(depth) } : left
  }

  #operand(depth: number): Condition {
    const token = this.#tokens[this.#next]
    if (depth > MAX_CONDITION_DEPTH) {
      throw new ExpressionError(`A condition may nest at most ${MAX_CONDITION_DEPTH} levels deep.`, token?.position)
    }
    if (this.#take('!')) return { not: this.#operand(depth + 1) }
    if (this.#take('(')) {
      const inner = this.either(depth + 1)
      return this.#take(')') ? inner : this.#fail('")"')
    }
    if (!token?.operand) return this.#fail('a value or a reference')
    this.#next++
    return token.operand
  }

  #take(operator: string): boolean {
    const found = this.#tokens[this.#next]?.text === operator
    if (found) this.#next++
    return found
  }

  #fail(expected: string): never {
    const token = this.#tokens[this.#next]
    const found = token ? `found ${token.text} at character ${token.position + 1}` : 'the condition ends'
    throw new ExpressionError(`Expected ${expected}, but ${found}.`, token?.position ?? this.#length)
  }
}

export function evaluateCondition(condition: Condition, scope: Scope): boolean {
  return isTrue(valueIn(condition, scope))
}

function valueIn(condition: Condition, scope: Scope): unknown {
  if ('literal' in condition) return condition.literal
  if ('ref' in condition) return resolveReference(condition.ref, scope)
  if ('not' in condition) return !evaluateCondition(condition.not, scope)
  if ('all' in condition) return condition.all.every((inner) => evaluateCondition(inner, scope))
  if ('any' in condition) return condition.any.some((inner) => evaluateCondition(inner, scope))
  return compare(condition.compare, valueIn(condition.left, scope), valueIn(condition.right, scope))
}

export function conditionReferences(condition: Condition): Reference[] {
  if ('literal' in condition) return []
  if ('ref' in condition) return [condition.ref]
  if ('not' in condition) return conditionReferences(condition.not)
  if ('compare' in condition) return [condition.left, condition.right].flatMap(conditionReferences)
  return ('all' in condition ? condition.all : condition.any).flatMap(conditionReferences)
}
