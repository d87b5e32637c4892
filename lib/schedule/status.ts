/** How a forecast, alert or briefing is getting on. */
export interface JobStatus<State = unknown> {
  /** The latest moment that it has stepped to. */
  at: number | null;
  state: State;
  /** Why a period that is over has not been taken yet. */
  waiting?: string;
  /** Why its steps fail. They are tried again. */
  error?: string;
  /** Why an egress could make nothing of a record of the latest step. */
  unsent?: string;
  /** The moments that its backtest has yet to go through. */
  backtestLeft: number;
  /** All its records show in datasets and topics. */
  isDelivered: boolean;
}
