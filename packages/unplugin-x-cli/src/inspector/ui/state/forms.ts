// Typing into a form, and sending it.
import type { Action, CallAnswer, SkillSummary, Values } from '../../protocol.js'
import { connectionsOf } from './connections.js'
import { words } from './language.js'
import { hrefOf } from './place.js'
import { postJson, Unreachable, withQuery } from './server.js'
import { type Form, type Sending, state, update, withLatest } from './store.js'
import { currentVisit, nameForm } from './visits.js'

const MAX_REPLIES = 50

const withForm = (id: string, change: Form): { forms: Record<string, Form> } => ({
  forms: { ...state.forms, [id]: { ...state.forms[id], ...change } },
})

export const valuesOfForm = (id: string, start: Values): Values => state.forms[id]?.values ?? start

export function setValue(id: string, start: Values, name: string, value: Values[string]): void {
  const values = { ...valuesOfForm(id, start), [name]: value }
  const isEmpty = Object.values(values).every(({ text }) => text === '')
  update(withForm(id, { values, draftOf: isEmpty ? undefined : nameForm(currentVisit().place) }))
}

/** An empty field is not sent. Any other is sent as it was typed. */
export function argumentsJson(values: Values): string {
  const members = Object.entries(values).flatMap(([name, { text, isJson }]) => {
    if (text === '') return []
    try {
      if (isJson) JSON.parse(text)
    } catch (error) {
      throw new Error(words.badJson(name, (error as Error).message))
    }
    return `${JSON.stringify(name)}:${isJson ? text : JSON.stringify(text)}`
  })
  return `{${members.join(',')}}`
}

/** A form has one call at a time. */
export function submit(
  formId: string,
  skill: SkillSummary,
  target: string,
  actionOf: () => Action,
  isPlan = false,
): void {
  if (state.pending[formId] || state.question) return
  try {
    const request = { action: actionOf(), mock: state.mock, apis: connectionsOf(skill), role: state.role, isPlan }
    void send({ formId, skill: skill.name, target, request })
  } catch (error) {
    update(withForm(formId, { callId: undefined, failure: (error as Error).message }))
  }
}

/** Applies a call's plan, or undoes its run. The server has kept the rest of that call's request. */
export function followUp(formId: string, skill: string, follows: string, target: string): void {
  if (state.pending[formId] || state.question) return
  const request = { follows, action: { code: '', readOnly: false }, mock: true, apis: [] }
  void send({ formId, skill, target, request })
}

/** A failed Apply or Undo leaves its table on the page. */
const withFailure = ({ formId, request }: Sending, failure: string): { forms: Record<string, Form> } =>
  withForm(formId, request.follows ? { failure } : { callId: undefined, failure })

/** What is sent is what the question showed, whatever has been typed since. */
export function answerQuestion(agrees: boolean): void {
  const { question } = state
  if (!question) return
  const { request, confirm: tools, plan, planId, questionId } = question
  update({ question: undefined })
  const confirm = agrees ? tools : undefined
  // A run that waits must hear a no too.
  if (agrees || questionId) void send({ ...question, request: { ...request, confirm, planId, questionId } })
  else update(withFailure(question, plan ? words.declinedPlan : words.declined))
}

async function send(sending: Sending): Promise<void> {
  const { formId, skill, target, request } = sending
  const sent = state.forms[formId]?.values
  const controller = new AbortController()
  update({ pending: { ...state.pending, [formId]: controller }, ...withForm(formId, { failure: undefined }) })
  try {
    const answer = await postJson<CallAnswer>(withQuery('call', { skill }), { ...request, target }, controller.signal)
    if ('confirm' in answer) return update({ question: { formId, skill, target, request, ...answer } })
    const { call } = answer
    const replies = withLatest(state.replies, call.id, call, MAX_REPLIES)
    const isSent = !call.failed && !request.isPlan && state.forms[formId]?.values === sent
    const change = { callId: call.id, ...(isSent && { draftOf: undefined }) }
    update({ replies, unseenCallId: call.id, ...withForm(formId, change) })
    const visit = currentVisit()
    if (visit.formId === formId && visit.place.page === 'history')
      location.assign(hrefOf({ page: 'history', skill, call: call.id }))
  } catch (error) {
    const lost = controller.signal.aborted ? words.stoppedWaiting : words.noAnswer
    const failure = error instanceof Unreachable ? `${lost} ${words.mayHaveBeenMade}` : (error as Error).message
    update(withFailure(sending, failure))
  } finally {
    const { [formId]: _, ...pending } = state.pending
    update({ pending })
  }
}
