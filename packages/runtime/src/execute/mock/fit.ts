// Whether a value meets a reply's schema. Calls are judged leniently; a reply must pass any validator.
import { type Fits, hasFormat, isMarked, type Schema, type Schemas, shapeOf } from '@x-cli/ir'
import type { PatternTests } from '../../core/patterns.js'
import type { Fault } from '../../validate/fault.js'
import { fits, Reading } from '../../validate/reading.js'
import { ownFaults } from '../../validate/rules.js'
import { approximate } from '../../validate/values.js'

class ReplyReading extends Reading {
  readonly isStrict = false
  readonly opposite: Reading = this

  protected find(schema: Schema, value: unknown): Fault[] {
    const { anyOf, oneOf, format } = schema
    const isNeverSent = ({ rule, field = '', path }: Fault): boolean =>
      rule === 'required' &&
      path.length === 0 &&
      isMarked(shapeOf(schema, this.schemas).properties.get(field) ?? {}, 'writeOnly', this.schemas)
    const isValid =
      (typeof value !== 'string' || hasFormat(value, format)) &&
      (value !== null || (schema.enum?.includes(null) ?? true)) &&
      ownFaults(schema, value, this).every(isNeverSent) &&
      this.listParts(schema).every((part) => fits(this, part, value)) &&
      (!anyOf?.length || anyOf.some((branch) => fits(this, branch, value))) &&
      (!oneOf?.length || oneOf.filter((branch) => fits(this, branch, value)).length === 1)
    return isValid ? [] : [{ path: [], rule: 'allowed', schema, value }]
  }
}

export function createFits(schemas: Schemas, patterns: PatternTests): Fits {
  const reading = new ReplyReading(schemas, patterns)
  return (schema, value) => {
    try {
      return fits(reading, schema, approximate(value))
    } finally {
      reading.forget()
    }
  }
}
