import type {Vitals, VitalsEvidence} from '../../model/report/quality.js';

export interface VitalsReading {
  figures: Vitals;
  evidence: VitalsEvidence;
  /** False while the document, or an image in view, is loading: the figures may then still grow. */
  loaded: boolean;
}

export interface VitalsApi {
  read(): Promise<VitalsReading>;
}
