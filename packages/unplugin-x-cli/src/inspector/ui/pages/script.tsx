import type { JSX } from 'preact'
import type { Action, SkillSummary, Values } from '../../protocol.js'
import { targetOf } from '../parts/call-form.js'
import { FormOutcome, useCallOf } from '../parts/outcome.js'
import { Pane } from '../parts/pane.js'
import { SendForm } from '../parts/send-form.js'
import { setValue, valuesOfForm } from '../state/forms.js'
import { words } from '../state/language.js'
import { currentVisit } from '../state/visits.js'

const START: Values = {}
const ROWS = { least: 8, most: 24 }

export function ScriptPage({ skill }: { skill: SkillSummary }): JSX.Element {
  const { formId } = currentVisit()
  const call = useCallOf(formId)
  function actionOf(): Extract<Action, { code: string }> {
    const { code, readOnly } = valuesOfForm(formId, START)
    return { code: code?.text ?? '', readOnly: readOnly?.text === 'true' }
  }
  const { code, readOnly } = actionOf()
  const name = skill.tools.find(({ verb, label }) => verb === 'GET' && !label.includes('{'))?.shortName ?? 'NAME'
  return (
    <Pane isReady={call.isReady}>
      <div key={formId} class="script">
        <SendForm
          title={words.script}
          labels={[words.run, words.running]}
          formId={formId}
          skill={skill}
          target={targetOf(skill)}
          actionOf={actionOf}
          hasPlan={!readOnly}
        >
          <p class="lead">
            {words.aboutScript.split('`').map((part, at) => (at % 2 ? <code key={at}>{part}</code> : part))}
          </p>
          <textarea
            aria-label={words.code}
            spellcheck={false}
            rows={Math.min(Math.max(code.split('\n').length + 1, ROWS.least), ROWS.most)}
            placeholder={`const reply = await api.${name}({})\nconsole.log('done')\nreturn reply`}
            value={code}
            onInput={({ currentTarget }) =>
              setValue(formId, START, 'code', { text: currentTarget.value, isJson: false })
            }
          />
          <label class="check">
            <input
              type="checkbox"
              checked={readOnly}
              onChange={({ currentTarget }) =>
                setValue(formId, START, 'readOnly', { text: String(currentTarget.checked), isJson: true })
              }
            />
            {words.refuseWrites}
          </label>
        </SendForm>
        <FormOutcome call={call} skill={skill.name} formId={formId} />
      </div>
    </Pane>
  )
}
