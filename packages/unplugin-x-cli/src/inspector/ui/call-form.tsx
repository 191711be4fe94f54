import type { JSX } from 'preact'
import { useState } from 'preact/hooks'
import type { CallOutcome, CallRequest, Field, SkillSummary, ToolDetail } from '../protocol.js'
import { fetchJson, withQuery } from './api.js'
import { hrefOf, type Place } from './place.js'
import { costOf, Text } from './views.js'

type Texts = Map<string, string>
type Connection = Pick<CallRequest, 'baseUrl' | 'credential'>

/** By skill. It outlives the form, but never reaches storage or the URL. */
const connections = new Map<string, Connection>()

export function CallForm({ skill, tool, place }: { skill: SkillSummary; tool: ToolDetail; place: Place }): JSX.Element {
  const [texts, setTexts] = useState(() => firstTexts(tool, place.fill))
  const [connection, setConnection] = useState(
    connections.get(skill.name) ?? { baseUrl: skill.baseUrl ?? '', credential: '' },
  )
  const [state, setState] = useState<{ busy?: boolean; outcome?: CallOutcome; error?: string }>({})

  async function submit(event: Event): Promise<void> {
    event.preventDefault()
    if (state.busy) return
    connections.set(skill.name, connection)
    setState({ busy: true })
    try {
      const call: CallRequest = { id: tool.id, arguments: argumentsJson(tool.fields, texts), ...connection }
      const init = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(call) }
      setState({ outcome: await fetchJson(withQuery('call', { skill: skill.name }), init) })
    } catch (error) {
      setState({ error: (error as Error).message })
    }
  }

  const setting = (key: keyof Connection, label: string, type: 'text' | 'password'): JSX.Element => (
    <label>
      <span>{label}</span>
      <input
        type={type as 'text'}
        autocomplete="off"
        value={connection[key]}
        onInput={({ currentTarget }) => setConnection({ ...connection, [key]: currentTarget.value })}
      />
    </label>
  )
  return (
    <section class="card">
      <h2>Make a real call</h2>
      <form onSubmit={submit}>
        {tool.fields.map((field) => (
          <Input
            key={field.name}
            field={field}
            text={texts.get(field.name) ?? ''}
            onText={(text) => setTexts(new Map(texts).set(field.name, text))}
          />
        ))}
        <div class="send">
          {tool.kind !== 'cli' && setting('baseUrl', 'Base URL', 'text')}
          {tool.kind !== 'cli' && setting('credential', 'Token or API key', 'password')}
          <button type="submit">{state.busy ? 'Sending…' : 'Send'}</button>
        </div>
      </form>
      <div aria-live="polite">
        {state.error && <p class="failure">{state.error}</p>}
        {state.outcome && <Outcome outcome={state.outcome} skill={place.skill} />}
      </div>
    </section>
  )
}

function Input({ field, text, onText }: { field: Field; text: string; onText(text: string): void }): JSX.Element {
  const id = `argument-${field.name}`
  const shared = { id, value: text, onInput: (event: Event) => onText((event.currentTarget as HTMLInputElement).value) }
  const control = field.choices ? (
    <select {...shared}>
      <option value="" />
      {field.choices.map((choice) => (
        <option key={String(choice)}>{textOf(field, choice)}</option>
      ))}
    </select>
  ) : field.input === 'json' ? (
    <textarea {...shared} rows={Math.min(text.split('\n').length, 12)} spellcheck={false} placeholder="JSON" />
  ) : (
    <input {...shared} />
  )
  return (
    <div class="field">
      <label for={id}>
        <code>{field.name}</code>
        {field.required && <abbr title="required">*</abbr>}{' '}
        <small>{[field.type, field.description].filter(Boolean).join(' · ')}</small>
      </label>
      {control}
    </div>
  )
}

function Outcome({ outcome, skill }: { outcome: CallOutcome; skill: string | undefined }): JSX.Element {
  const { request, status, error, remedy, reply, relates, milliseconds } = outcome
  return (
    <>
      {request && <h3>Request</h3>}
      {request && <Text label="Request" text={request} />}
      <h3>
        Reply <span class={`health ${error ? 'bad' : 'good'}`}>{error?.code ?? status}</span>
        <small>
          {milliseconds} ms · {costOf(reply)}
        </small>
      </h3>
      {remedy && <p class="failure">{remedy}</p>}
      <Text {...reply} />
      <div class="next">
        {relates.map((relate) => (
          <a
            key={relate.label}
            title={relate.desc}
            href={hrefOf({ skill, tool: relate.id, fill: JSON.stringify(relate.arguments) })}
          >
            {relate.label}
          </a>
        ))}
      </div>
    </>
  )
}

const textOf = (field: Field, value: unknown): string =>
  field.input === 'text' && typeof value === 'string' ? value : JSON.stringify(value, null, 2)

function firstTexts({ fields, example }: ToolDetail, fill: string | undefined): Texts {
  const examples = fields
    .filter(({ name }) => Object.hasOwn(example, name))
    .map((field) => [field.name, textOf(field, example[field.name])] as const)
  return new Map([...examples, ...Object.entries<string>(JSON.parse(fill ?? '{}'))])
}

/** An empty field is not sent. JSON goes in as typed, so that long integers keep their digits. */
function argumentsJson(fields: Field[], texts: Texts): string {
  const members = fields.flatMap(({ name, input }) => {
    const text = texts.get(name)
    if (!text) return []
    try {
      if (input === 'json') JSON.parse(text)
    } catch (error) {
      throw new Error(`${name} is not valid JSON: ${(error as Error).message}`)
    }
    return `${JSON.stringify(name)}:${input === 'json' ? text : JSON.stringify(text)}`
  })
  return `{${members.join(',')}}`
}
