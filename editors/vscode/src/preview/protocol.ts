import {
  RequestType,
  type TextDocumentPositionParams,
  type WorkspaceEdit,
} from "vscode-languageclient/node";

/** The puzzle at the cursor. Only the webview looks at the rest. */
export interface Shown {
  version: number;
  puzzle: number;
  title: string;
  board?: unknown;
}

/** Steps from the start of a puzzle, as the player numbers them, or a gesture on its board. */
export interface Moves {
  steps?: number[];
  method?: string;
  gesture?: unknown;
}

export interface Play extends Moves {
  textDocument: { uri: string; version: number };
  puzzle: number;
}

export type PlayRequest<Result> = RequestType<Play, Result, void>;

export const previewRequest = new RequestType<TextDocumentPositionParams, Shown | null, void>(
  "slide/preview",
);
export const planRequest: PlayRequest<{ optimal: boolean } | null> = new RequestType("slide/plan");
export const fewestLeftRequest: PlayRequest<string> = new RequestType("slide/fewestLeft");
export const mapRequest: PlayRequest<unknown> = new RequestType("slide/map");
export const insertRequest: PlayRequest<WorkspaceEdit> = new RequestType("slide/insertPlayed");
export const drawRequest: PlayRequest<WorkspaceEdit> = new RequestType("slide/draw");
export const standingRequest: PlayRequest<unknown> = new RequestType("slide/standing");
export const harderRequest: PlayRequest<unknown> = new RequestType("slide/harder");
