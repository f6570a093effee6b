import { startHeader } from "../ui/header.js";

startHeader();
