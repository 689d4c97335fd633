/*! Includes, each under the MIT License: Preact, (c) 2015-present Jason Miller; dagre and graphlib,
 * (c) 2012-2014 Chris Pettitt; uPlot, (c) 2022 Leon Sorokin. */

import "uplot/dist/uPlot.min.css";
import "./style/theme.css";
import "./style/layout.css";
import "./style/controls.css";
import "./style/ir.css";
import "./style/log.css";
import "./style/panels.css";
import "./style/graph.css";
import "./style/reports.css";
import "./style/pages.css";

import { render } from "preact";
import { App } from "./ui/app";

render(<App />, document.body.appendChild(document.createElement("div")));
