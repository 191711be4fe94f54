import { resolve, type Schema, type Schemas } from '@x-cli/ir'

/** What a place says of a value, and then what its schema adds. */
export function joinDescriptions(ofPlace: string, ofSchema: string | undefined): string {
  if (!ofSchema || ofPlace.includes(ofSchema)) return ofPlace
  return ofSchema.includes(ofPlace) ? ofSchema : `${ofPlace}\n${ofSchema}`
}

/** A description beside a reference replaces its target's, which alone may say what an enum's values or a number mean. */
export function keepTargetDescription(schema: Schema, named: Schemas): void {
  if (schema.description === undefined) return
  const target = resolve(schema.allOf?.[0] ?? { $ref: schema.$ref }, named)
  if (!target.enum && target.type !== 'integer' && !target.pattern) return
  schema.description = joinDescriptions(schema.description, target.description)
}
