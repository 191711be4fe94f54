import type { JSX } from 'preact'
import type { Field, SkillSummary, ToolDetail } from '../../protocol.js'
import { connectionsOf } from '../state/connections.js'
import { argumentsJson, setValue, valuesOfForm } from '../state/forms.js'
import { words } from '../state/language.js'
import { FieldInput } from './field.js'
import { SendForm } from './send-form.js'

export function CallForm({
  skill,
  tool,
  formId,
}: {
  skill: SkillSummary
  tool: ToolDetail
  formId: string
}): JSX.Element {
  const values = new Map(Object.entries(valuesOfForm(formId, tool.start)))
  // Nothing is sent unseen: a link or an earlier build may have left a value that has no field.
  const others = [...values]
    .filter(([name]) => !tool.fields.some((field) => field.name === name))
    .map(([name, { isJson }]): Field => ({ name, type: '', required: false, description: words.notInDocument, isJson }))
  return (
    <SendForm
      title={words.makeCall}
      labels={[words.send, words.sending]}
      formId={formId}
      hasPlan={!tool.readOnly}
      skill={skill}
      target={targetOf(skill, tool)}
      actionOf={() => ({ tool: tool.id, arguments: argumentsJson(valuesOfForm(formId, tool.start)) })}
    >
      {[...tool.fields, ...others].map((field) => (
        <FieldInput
          key={field.name}
          field={field}
          value={values.get(field.name)}
          onValue={(value) => setValue(formId, tool.start, field.name, value)}
        />
      ))}
    </SendForm>
  )
}

export function targetOf(skill: SkillSummary, tool?: ToolDetail): string {
  if (tool?.kind === 'cli') return words.toThisMachine
  if (tool?.kind === 'mcp') return words.toMcpServer
  const apis = connectionsOf(skill).filter(({ name }) => tool?.api === undefined || name === tool.api)
  const addresses = apis.map(({ baseUrl, isTyped }) => (!isTyped && tool?.server) || baseUrl)
  return words.toBackend(addresses.filter(Boolean).join(', '))
}
