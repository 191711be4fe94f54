import {
  type Condition,
  conditionReferences,
  jsonTypeOf,
  type ObjectSchema,
  type Reference,
  type Schema,
  type Schemas,
  type Template,
} from '@x-cli/ir'
import { mapValues, own } from '@x-cli/util'
import { findValueFault } from '../../authored/condition.js'
import { adviceOn } from '../../authored/fields-in-schema.js'
import { findOrigin } from '../../authored/values.js'
import type { Targets } from '../targets.js'
import { followFields } from './fields.js'
import type { Members } from './kinds.js'

/** What the references of one place can reach beside inputs and steps, by root: `item`, or a step's own reply. */
export type Locals = Members

/** Checks the references of one workflow, and remembers the schema of what each one names. */
export class ReferenceTypes {
  readonly steps = new Map<string, Members | undefined>()
  readonly #known = new Map<Reference, Schema>()
  readonly #inputs: ObjectSchema
  readonly #targets: Targets
  readonly #schemas: Schemas

  constructor(inputs: ObjectSchema, targets: Targets, schemas: Schemas) {
    this.#inputs = inputs
    this.#targets = targets
    this.#schemas = schemas
  }

  check(references: Reference[], locals: Locals): void {
    for (const reference of references) {
      if (!this.#known.has(reference)) this.#known.set(reference, this.#resolve(reference, locals) ?? {})
    }
  }

  /** For a condition whose references were checked. */
  checkValues(condition: Condition): void {
    const fault = findValueFault(condition, (reference) => this.#known.get(reference) ?? {}, this.#schemas)
    const [first] = conditionReferences(condition)
    if (fault && first) findOrigin(first)?.error('type-mismatch', fault)
  }

  /** For a template whose references were checked. */
  schemaOf(template: Template): Schema {
    if ('ref' in template) return this.#known.get(template.ref) ?? {}
    if ('literal' in template) return { type: jsonTypeOf(template.literal) }
    if ('integer' in template) return { type: 'integer' }
    if ('text' in template) return { type: 'string' }
    if ('list' in template) return { type: 'array', items: { anyOf: template.list.map((item) => this.schemaOf(item)) } }
    if ('base' in template) return {}
    return { type: 'object', properties: mapValues(template.fields, (field) => this.schemaOf(field)) }
  }

  #resolve(reference: Reference, locals: Locals): Schema | undefined {
    this.#joinDottedName(reference.path, locals)
    const [root = '', ...keys] = reference.path
    if (root === 'input') return this.#input(reference, keys)
    if (root === 'steps') return this.#step(reference, keys)
    const local = own(locals, root)
    if (local) return this.#member(reference, root, local, keys)
    const available = ['input', 'steps', ...Object.keys(locals)].map((name) => `$${name}`).join(', ')
    return findOrigin(reference)?.error('invalid-reference', `${reference.text} has no value here. Use ${available}.`)
  }

  /** The name of an input or an output may hold dots, as in `$steps.login.outputs.user.id`. The longest one counts. */
  #joinDottedName(path: string[], locals: Locals): void {
    const start = path[0] === 'steps' ? 3 : 1
    const members = path[0] === 'steps' ? this.steps.get(path[1] ?? '') : { ...locals, input: this.#inputs }
    const member = path[start - 1]
    const names = member === 'input' || member === 'outputs' ? own(members, member)?.properties : undefined
    for (let end = path.length; names && end > start + 1; end--) {
      const name = path.slice(start, end).join('.')
      if (own(names, name)) return void path.splice(start, end - start, name)
    }
  }

  #input(reference: Reference, [name, ...keys]: string[]): Schema | undefined {
    if (name === undefined) return this.#inputs
    const input = own(this.#inputs.properties, name)
    if (input) return followFields(input, keys, reference, this.#schemas)
    const advice = /\s/.test(name)
      ? ' In text, a reference goes in {{ }}.'
      : adviceOn(name, Object.keys(this.#inputs.properties))
    return findOrigin(reference)?.error('unknown-input', `This workflow has no input "${name}".${advice}`)
  }

  #step(reference: Reference, [name = '', member = '', ...keys]: string[]): Schema | undefined {
    const node = findOrigin(reference)
    if (!this.steps.has(name)) {
      return node?.error('unknown-step', `There is no step "${name}".${this.#targets.suggest(name, this.steps.keys())}`)
    }
    // A step that is not checked yet is part of a cycle, which is reported already.
    const members = this.steps.get(name)
    const schema = own(members, member)
    if (!members || schema) return schema && this.#member(reference, member, schema, keys)
    const offered = Object.keys(members).flatMap((key) =>
      key === 'response' ? ['response.body', 'response.status'] : key,
    )
    const isOutput = own(members.outputs?.properties, member)
    const advice = isOutput ? `Did you mean $steps.${name}.outputs.${member}?` : `Go on with ${offered.join(', ')}.`
    return node?.error('invalid-reference', `${reference.text} names nothing that step "${name}" gives. ${advice}`)
  }

  /** Outputs that an author listed are certain, so a wrong name is an error and no mere doubt. */
  #member(reference: Reference, member: string, schema: Schema, keys: string[]): Schema | undefined {
    const [name] = keys
    const listed = member === 'outputs' && schema.additionalProperties === false ? schema.properties : undefined
    if (!listed || name === undefined || own(listed, name)) return followFields(schema, keys, reference, this.#schemas)
    const message = `In ${reference.text}: there is no output "${name}".${adviceOn(name, Object.keys(listed))}`
    return findOrigin(reference)?.error('unknown-output', message)
  }
}
