// All that the page knows of its user: where they are, what they typed, and where calls go. Components hold none of it.
import type { CallRecord, CallRequest, JobList, Question, Revisions, Values } from '../../protocol.js'
import type { Place } from './place.js'

/** One entry of the browser's history, as the user left it. */
export interface Visit {
  place: Place
  /** The user has come back to it, by Back, Forward or a reload. */
  isReturn?: boolean
  query: string
  /** Whether what the agent's search answers is unfolded. */
  showsAnswer: boolean
  format?: string
  scroll: { list?: number; main?: number }
  /** How many rows of the list are drawn. */
  rows?: number
  /** Visits to one tool share a form, unless a link has filled a new one. */
  formId: string
}

export interface Form {
  /** Absent until it is touched. */
  values?: Values
  /** Set while it holds typing that was not sent: the skill and the tool that it is for. */
  draftOf?: string
  /** Its latest call. */
  callId?: string
  /** Why the latest attempt has no call. */
  failure?: string
}

/** What was typed for one API. */
export interface Connection {
  baseUrl?: string
  credential?: string
}

export interface Sending {
  formId: string
  skill: string
  /** Where it goes, in words. */
  target: string
  request: CallRequest
}

export interface State {
  visitId: string
  /** The one that was seen last comes last. */
  visits: Record<string, Visit>
  forms: Record<string, Form>
  mock: boolean
  /** As in a CallRequest. */
  role?: string
  /** The lists are by skill. The queue has the ids of the job under way and of those that wait. */
  jobs: { lists: Record<string, JobList>; queue: string[]; failure?: string }
  /** By skill and API. */
  connections: Record<string, Connection>
  /** By form, the calls under way. */
  pending: Record<string, AbortController>
  /** A call that waits for the user's consent. */
  question?: Sending & Question
  /** This page's own calls, whose replies are whole. */
  replies: Record<string, CallRecord>
  /** A call that has just ended, and is yet to be scrolled into view. */
  unseenCallId?: string
  revisions?: Revisions
  isReachable: boolean
}

export let state: State = {
  ...{ visitId: '', visits: {}, forms: {}, mock: false, connections: {} },
  ...{ pending: {}, replies: {}, jobs: { lists: {}, queue: [] }, isReachable: true },
}

let onChange = (): void => {}

export function subscribe(listener: () => void): void {
  onChange = listener
}

/** For what is on the screen already, such as a scroll position. */
export function note(change: Partial<State>): void {
  state = { ...state, ...change }
}

export function update(change: Partial<State>): void {
  note(change)
  onChange()
}

/** With this entry as the last, and without the oldest. */
export function withLatest<Value>(
  all: Record<string, Value>,
  id: string,
  value: Value,
  most: number,
): Record<string, Value> {
  const others = Object.entries(all).filter(([other]) => other !== id)
  return Object.fromEntries([...others.slice(1 - most), [id, value]])
}
