import { mapValues } from '@x-cli/util'

type Endpoints<Kind> = { endpoints: Record<string, Kind>; workflow_only?: Record<string, Kind> }

/** Also those that only workflows may call. */
export const mapEndpoints = <From, To, Whole extends Endpoints<From>>(
  { workflow_only, ...ir }: Whole & Endpoints<From>,
  change: (endpoint: From) => To,
): Omit<Whole, keyof Endpoints<From>> & Endpoints<To> =>
  ({
    ...ir,
    endpoints: mapValues(ir.endpoints as Record<string, From>, change),
    ...(workflow_only && { workflow_only: mapValues(workflow_only, change) }),
  }) as Omit<Whole, keyof Endpoints<From>> & Endpoints<To>
