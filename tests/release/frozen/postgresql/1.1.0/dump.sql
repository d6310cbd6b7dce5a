--
-- PostgreSQL database dump
--



SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: pg_trgm; Type: EXTENSION; Schema: -; Owner: -
--

CREATE EXTENSION IF NOT EXISTS pg_trgm WITH SCHEMA public;


--
-- Name: EXTENSION pg_trgm; Type: COMMENT; Schema: -; Owner: -
--

COMMENT ON EXTENSION pg_trgm IS 'text similarity measurement and index searching based on trigrams';


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: accounts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.accounts (
    id integer NOT NULL,
    name text NOT NULL,
    likeness text NOT NULL,
    password_hash text,
    role text NOT NULL,
    real_name text,
    student_id text,
    kicked_until double precision,
    kick_reason text,
    created_at double precision NOT NULL
);


--
-- Name: accounts_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.accounts_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: accounts_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.accounts_id_seq OWNED BY public.accounts.id;


--
-- Name: alembic_version; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);


--
-- Name: assignments; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.assignments (
    id text NOT NULL,
    name text NOT NULL,
    name_key text NOT NULL,
    settings json NOT NULL,
    rules json NOT NULL,
    secret text NOT NULL,
    status text NOT NULL,
    paused boolean NOT NULL,
    ladder_playing boolean,
    released boolean NOT NULL,
    created_at double precision NOT NULL
);


--
-- Name: audit_log; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.audit_log (
    id integer NOT NULL,
    at double precision NOT NULL,
    director text NOT NULL,
    action text NOT NULL,
    subject text NOT NULL,
    details json NOT NULL
);


--
-- Name: audit_log_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.audit_log_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: audit_log_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.audit_log_id_seq OWNED BY public.audit_log.id;


--
-- Name: class_lists; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.class_lists (
    tournament_id text NOT NULL,
    account_id integer NOT NULL
);


--
-- Name: credentials; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.credentials (
    id integer NOT NULL,
    digest text NOT NULL,
    purpose text NOT NULL,
    account_id integer,
    label text NOT NULL,
    created_at double precision NOT NULL,
    expires_at double precision
);


--
-- Name: credentials_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.credentials_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: credentials_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.credentials_id_seq OWNED BY public.credentials.id;


--
-- Name: entries; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.entries (
    tournament_id text NOT NULL,
    identity text NOT NULL,
    name text NOT NULL,
    kind text NOT NULL,
    house_bot text
);


--
-- Name: finals; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.finals (
    assignment_id text NOT NULL,
    tournament_id text NOT NULL
);


--
-- Name: gradings; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.gradings (
    id integer NOT NULL,
    assignment_id text NOT NULL,
    format integer NOT NULL,
    seed bigint NOT NULL,
    sittings integer NOT NULL,
    students integer NOT NULL,
    problem text,
    summary json,
    frozen_at double precision,
    finished_at double precision,
    released_at double precision
);


--
-- Name: gradings_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.gradings_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: gradings_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.gradings_id_seq OWNED BY public.gradings.id;


--
-- Name: guest_kicks; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.guest_kicks (
    likeness text NOT NULL,
    reason text NOT NULL,
    until double precision
);


--
-- Name: hall_settings; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.hall_settings (
    name text NOT NULL,
    value json NOT NULL
);


--
-- Name: inventions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.inventions (
    id integer NOT NULL,
    request json NOT NULL,
    node text NOT NULL,
    started_at double precision NOT NULL,
    status text NOT NULL,
    unfinished boolean,
    progress json,
    report json,
    problem text
);


--
-- Name: inventions_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.inventions_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: inventions_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.inventions_id_seq OWNED BY public.inventions.id;


--
-- Name: job_players; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.job_players (
    job_id integer NOT NULL,
    place integer NOT NULL,
    version_id integer NOT NULL
);


--
-- Name: job_records; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.job_records (
    job_id integer NOT NULL,
    n integer NOT NULL,
    record bytea NOT NULL
);


--
-- Name: jobs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.jobs (
    id integer NOT NULL,
    assignment_id text NOT NULL,
    key text NOT NULL,
    purpose text NOT NULL,
    priority integer NOT NULL,
    sitting json,
    node text,
    retry_at double precision NOT NULL,
    error text,
    finished boolean NOT NULL,
    result json,
    changed_at double precision NOT NULL
);


--
-- Name: jobs_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.jobs_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: jobs_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.jobs_id_seq OWNED BY public.jobs.id;


--
-- Name: leases; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.leases (
    name text NOT NULL,
    node_id text,
    handed_over boolean NOT NULL
);


--
-- Name: marks; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.marks (
    grading_id integer NOT NULL,
    account_id integer NOT NULL,
    mark json NOT NULL,
    content text,
    basis json NOT NULL,
    feedback bytea NOT NULL
);


--
-- Name: match_events; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.match_events (
    match_id text NOT NULL,
    n integer NOT NULL,
    body json NOT NULL
);


--
-- Name: matches; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.matches (
    id text NOT NULL,
    game text NOT NULL,
    tournament_id text,
    room text,
    room_setup json,
    finished boolean NOT NULL,
    winner integer,
    reason text,
    created_at double precision NOT NULL
);


--
-- Name: nodes; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.nodes (
    id text NOT NULL,
    beats bigint NOT NULL
);


--
-- Name: participants; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.participants (
    assignment_id text NOT NULL,
    account_id integer NOT NULL,
    in_class boolean NOT NULL,
    active_version_id integer,
    deadline double precision,
    decided_up_to integer,
    identity json,
    in_doubt boolean
);


--
-- Name: ratings; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.ratings (
    version_id integer NOT NULL,
    rating double precision NOT NULL,
    low double precision NOT NULL,
    high double precision NOT NULL,
    games integer NOT NULL,
    forgotten_games integer NOT NULL,
    history json NOT NULL
);


--
-- Name: rooms; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.rooms (
    code text NOT NULL,
    setup json NOT NULL
);


--
-- Name: run_events; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.run_events (
    tournament_id text NOT NULL,
    run integer NOT NULL,
    n integer NOT NULL,
    body json NOT NULL
);


--
-- Name: seats; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.seats (
    match_id text NOT NULL,
    seat integer NOT NULL,
    identity text NOT NULL,
    name text NOT NULL,
    kind text NOT NULL,
    house_bot text,
    sat boolean NOT NULL,
    place integer
);


--
-- Name: throttles; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.throttles (
    key text NOT NULL,
    paid_at double precision NOT NULL
);


--
-- Name: tournaments; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tournaments (
    id text NOT NULL,
    name text NOT NULL,
    settings json NOT NULL,
    run integer NOT NULL,
    status text NOT NULL,
    created_at double precision NOT NULL,
    liveliness integer NOT NULL,
    name_key text NOT NULL,
    games text NOT NULL
);


--
-- Name: variations; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.variations (
    key text NOT NULL,
    name text NOT NULL,
    toml text NOT NULL,
    is_draft boolean NOT NULL,
    created_at double precision NOT NULL
);


--
-- Name: version_files; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.version_files (
    version_id integer NOT NULL,
    path text NOT NULL,
    content bytea NOT NULL,
    executable boolean NOT NULL
);


--
-- Name: versions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.versions (
    id integer NOT NULL,
    assignment_id text NOT NULL,
    account_id integer,
    number integer NOT NULL,
    reference text,
    main text NOT NULL,
    content text NOT NULL,
    status text NOT NULL,
    check_report json,
    handed_in_at double precision NOT NULL,
    by_director boolean NOT NULL,
    late boolean NOT NULL,
    note text
);


--
-- Name: versions_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.versions_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: versions_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.versions_id_seq OWNED BY public.versions.id;


--
-- Name: workshop_files; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.workshop_files (
    account_id integer NOT NULL,
    game text NOT NULL,
    name text NOT NULL,
    revision bigint NOT NULL,
    size integer NOT NULL,
    text text NOT NULL
);


--
-- Name: accounts id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.accounts ALTER COLUMN id SET DEFAULT nextval('public.accounts_id_seq'::regclass);


--
-- Name: audit_log id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.audit_log ALTER COLUMN id SET DEFAULT nextval('public.audit_log_id_seq'::regclass);


--
-- Name: credentials id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.credentials ALTER COLUMN id SET DEFAULT nextval('public.credentials_id_seq'::regclass);


--
-- Name: gradings id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.gradings ALTER COLUMN id SET DEFAULT nextval('public.gradings_id_seq'::regclass);


--
-- Name: inventions id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.inventions ALTER COLUMN id SET DEFAULT nextval('public.inventions_id_seq'::regclass);


--
-- Name: jobs id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.jobs ALTER COLUMN id SET DEFAULT nextval('public.jobs_id_seq'::regclass);


--
-- Name: versions id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.versions ALTER COLUMN id SET DEFAULT nextval('public.versions_id_seq'::regclass);


--
-- Data for Name: accounts; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.accounts VALUES (1, 'Teacher', 'teacher', '$argon2id$v=19$m=8,t=1,p=1$Bargqp2mXpZYj8Sb8gvV5w$39u5Va3sSPiYaQEo85GM3eNx0aZOLzX6JGHveZ+aSdg', 'director', NULL, NULL, NULL, NULL, 1798710191.1600833);
INSERT INTO public.accounts VALUES (2, 'Bronze Orca', 'bronzeorca', NULL, 'player', 'Zoë Example', '007', NULL, NULL, 1798710192.408018);
INSERT INTO public.accounts VALUES (3, 'Copper Bison', 'copperbison', NULL, 'player', '例 太郎', '008', NULL, NULL, 1798710192.408018);
INSERT INTO public.accounts VALUES (4, 'Dee', 'dee', '$argon2id$v=19$m=8,t=1,p=1$E/zxlyjJ8+L0K1piNE4BDA$Hci6xf9PiDR54up82fk/j4YUhxlUqPzXJjQD/s0jY4M', 'player', NULL, NULL, NULL, NULL, 1798710192.526385);
INSERT INTO public.accounts VALUES (5, 'Eve', 'eve', '$argon2id$v=19$m=8,t=1,p=1$4JtFG1e8djlGQQhgALwouw$26U1Zu31qBINhqkdckdCtDmb6q6/UOaJgmLworraqIo', 'player', NULL, NULL, NULL, NULL, 1798710192.5654294);
INSERT INTO public.accounts VALUES (6, 'Player 0', 'piayero', NULL, 'player', NULL, NULL, NULL, NULL, 1798710226.7981024);
INSERT INTO public.accounts VALUES (7, 'Player 1', 'piayeri', NULL, 'player', NULL, NULL, NULL, NULL, 1798710226.8357828);
INSERT INTO public.accounts VALUES (8, 'Player 2', 'piayer2', NULL, 'player', NULL, NULL, NULL, NULL, 1798710226.8654244);
INSERT INTO public.accounts VALUES (9, 'Player 3', 'piayer3', NULL, 'player', NULL, NULL, NULL, NULL, 1798710226.901754);
INSERT INTO public.accounts VALUES (10, 'Player 4', 'piayer4', NULL, 'player', NULL, NULL, NULL, '', 1798710226.9377956);
INSERT INTO public.accounts VALUES (11, 'Ada', 'ada', NULL, 'player', NULL, NULL, NULL, NULL, 1798710227.1521544);
INSERT INTO public.accounts VALUES (12, 'Bob', 'bob', NULL, 'player', NULL, NULL, NULL, NULL, 1798710227.1865215);
INSERT INTO public.accounts VALUES (13, 'Mal', 'mai', NULL, 'player', NULL, NULL, NULL, 'Noise', 1798710227.6956167);


--
-- Data for Name: alembic_version; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.alembic_version VALUES ('0005');


--
-- Data for Name: assignments; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.assignments VALUES ('unit', 'Unit', 'unit', '{"game":"classic","game_settings":{},"instructions":"Win.","move_time":30.0,"start_time":60.0,"memory":1024,"denied":["house"],"references":["teacher.py"],"rubric":"format = 1\nmost_games = 4\n\n[runs]\nmarks = 30\nfaults_allowed = 1\n\n[[against]]\nbot = \"teacher.py\"\nmarks = { \"40%\" = 15, \"85%\" = 30 }\n\n[rank]\nmarks = 10\n\n[late]\npenalty = \"20%\"\ndeadline = 2026-10-05 23:59:59\n","games":2,"heat_size":null,"opening_moves":0,"deadline":"1970-01-01T01:16:40+01:00","time_zone":"Europe/London","hand_ins_a_day":20,"class_only":false}', '{}', '86300a01e5eefab1c45e651c7fd17b13', 'graded', true, false, true, 1000);
INSERT INTO public.assignments VALUES ('cards', 'Cards', 'cards', '{"game":"kuhn","game_settings":{},"instructions":"","move_time":30.0,"start_time":60.0,"memory":1024,"denied":["house"],"references":["teacher.py"],"rubric":"format = 1\nmost_games = 4\n\n[runs]\nmarks = 30\nfaults_allowed = 1\n\n[[against]]\nbot = \"teacher.py\"\nmarks = { \"40%\" = 15, \"85%\" = 30 }\n\n[rank]\nmarks = 10\n\n[late]\npenalty = \"20%\"\ndeadline = 2026-10-05 23:59:59\n","games":2,"heat_size":null,"opening_moves":0,"deadline":null,"time_zone":"UTC","hand_ins_a_day":20,"class_only":false}', '{}', 'ac3fe76cc7f05946ec35666f599108b4', 'open', true, true, false, 1000);


--
-- Data for Name: audit_log; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.audit_log VALUES (1, 1798710191.1630688, 'Teacher', 'become director', 'Teacher', '{}');
INSERT INTO public.audit_log VALUES (2, 1798710191.326344, 'Teacher', 'publish variation', 'every-key', '{"toml":"format = 1\ntitle = \"Every key\"\nrules = \"Three in a line lose.\"\nsize = [4, 3]\nwrap = true\nblocked = [5]\nextra_lines = [[0, 3, 8, 11]]\non_line = \"mover-loses\"\non_no_move = \"stuck-loses\"\nmarks = 3\nthen = \"slide\"\nsteps = \"lines\"\nmax_moves = 20\n"}');
INSERT INTO public.audit_log VALUES (3, 1798710191.3993642, 'Teacher', 'create tournament', 'Friday', '{"settings":{"pace_seconds":0,"break_seconds":0,"preset":"club","variations":["every-key","keep-away"],"rounds":2}}');
INSERT INTO public.audit_log VALUES (4, 1798710191.4212186, 'Teacher', 'add house bots', 'friday', '{"players":["random"],"count":3}');
INSERT INTO public.audit_log VALUES (5, 1798710191.454881, 'Teacher', 'draw tables', 'friday', '{}');
INSERT INTO public.audit_log VALUES (6, 1798710191.486131, 'Teacher', 'start', 'friday', '{}');
INSERT INTO public.audit_log VALUES (7, 1798710191.7246087, 'Teacher', 'correct result', 'friday', '{"round":1,"table":1,"result":"draw","run":1,"players":["random 3","random 2"],"was":"first_wins"}');
INSERT INTO public.audit_log VALUES (8, 1798710191.7692544, 'Teacher', 'create tournament', 'Convoy', '{"settings":{"pace_seconds":0,"break_seconds":0,"preset":"truckin","rounds":1,"game_settings":{"duration":10}}}');
INSERT INTO public.audit_log VALUES (9, 1798710191.7922046, 'Teacher', 'add house bots', 'convoy', '{"players":["peddler"],"count":3}');
INSERT INTO public.audit_log VALUES (10, 1798710191.8252742, 'Teacher', 'draw tables', 'convoy', '{}');
INSERT INTO public.audit_log VALUES (11, 1798710191.862536, 'Teacher', 'start', 'convoy', '{}');
INSERT INTO public.audit_log VALUES (12, 1798710192.0004, 'Teacher', 'create tournament', 'Poker', '{"settings":{"pace_seconds":0,"break_seconds":0,"preset":"heats","variations":["kuhn"],"rounds":1,"heat_size":3}}');
INSERT INTO public.audit_log VALUES (13, 1798710192.0083966, 'Teacher', 'add house bots', 'poker', '{"players":["random"],"count":3}');
INSERT INTO public.audit_log VALUES (14, 1798710192.0192182, 'Teacher', 'draw tables', 'poker', '{}');
INSERT INTO public.audit_log VALUES (15, 1798710192.0321968, 'Teacher', 'start', 'poker', '{}');
INSERT INTO public.audit_log VALUES (16, 1798710192.1696153, 'Teacher', 'create tournament', 'Fog', '{"settings":{"pace_seconds":0,"break_seconds":0,"preset":"club","variations":["phantom"],"rounds":1,"bye_points":0.5}}');
INSERT INTO public.audit_log VALUES (17, 1798710192.186044, 'Teacher', 'add house bots', 'fog', '{"players":["random"],"count":3}');
INSERT INTO public.audit_log VALUES (18, 1798710192.211192, 'Teacher', 'draw tables', 'fog', '{}');
INSERT INTO public.audit_log VALUES (19, 1798710192.2424543, 'Teacher', 'start', 'fog', '{}');
INSERT INTO public.audit_log VALUES (20, 1798710192.4580543, 'Teacher', 'import class list', '', '{"tournament":"friday"}');
INSERT INTO public.audit_log VALUES (21, 1798710192.4890714, 'Teacher', 'print slips', '', '{}');
INSERT INTO public.audit_log VALUES (22, 1798710192.7009048, 'Teacher', 'create assignment', 'Unit', '{"settings":{"game":"classic","start_time":60,"deadline":"2100-01-01","time_zone":"Europe/London","instructions":"Win.","games":2,"move_time":30,"rubric":"format = 1\nmost_games = 4\n\n[runs]\nmarks = 30\nfaults_allowed = 1\n\n[[against]]\nbot = \"teacher.py\"\nmarks = { \"40%\" = 15, \"85%\" = 30 }\n\n[rank]\nmarks = 10\n\n[late]\npenalty = \"20%\"\ndeadline = 2026-10-05 23:59:59\n"},"files":["teacher.py"]}');
INSERT INTO public.audit_log VALUES (23, 1798710192.7663085, 'Teacher', 'pause ladder', 'unit', '{}');
INSERT INTO public.audit_log VALUES (24, 1798710192.8096719, 'Teacher', 'change class', 'Dee', '{"assignment":"unit","in_class":true}');
INSERT INTO public.audit_log VALUES (25, 1798710192.8495934, 'Teacher', 'change class', 'Eve', '{"assignment":"unit","in_class":true}');
INSERT INTO public.audit_log VALUES (26, 1798710192.8958664, 'Teacher', 'change class', 'Bronze Orca', '{"assignment":"unit","in_class":true}');
INSERT INTO public.audit_log VALUES (27, 1798710193.4550202, 'Teacher', 'create assignment', 'Cards', '{"settings":{"game":"kuhn","start_time":60,"games":2,"move_time":30,"rubric":"format = 1\nmost_games = 4\n\n[runs]\nmarks = 30\nfaults_allowed = 1\n\n[[against]]\nbot = \"teacher.py\"\nmarks = { \"40%\" = 15, \"85%\" = 30 }\n\n[rank]\nmarks = 10\n\n[late]\npenalty = \"20%\"\ndeadline = 2026-10-05 23:59:59\n"},"files":["teacher.py"]}');
INSERT INTO public.audit_log VALUES (28, 1798710193.486935, 'Teacher', 'pause ladder', 'cards', '{}');
INSERT INTO public.audit_log VALUES (29, 1798710193.6993375, 'Teacher', 'extend deadline', 'Bronze Orca', '{"assignment":"unit","deadline":4105209599.0}');
INSERT INTO public.audit_log VALUES (30, 1798710193.7947133, 'Teacher', 'resume ladder', 'unit', '{}');
INSERT INTO public.audit_log VALUES (31, 1798710196.7265213, 'Teacher', 'pause ladder', 'unit', '{}');
INSERT INTO public.audit_log VALUES (32, 1798710196.8273787, 'Teacher', 'resume ladder', 'cards', '{}');
INSERT INTO public.audit_log VALUES (33, 1798710198.0678725, 'Teacher', 'pause ladder', 'cards', '{}');
INSERT INTO public.audit_log VALUES (34, 1798710198.1799881, 'Teacher', 'close assignment', 'unit', '{}');
INSERT INTO public.audit_log VALUES (35, 1798710200.4824915, 'Teacher', 'release marks', 'unit', '{"grading":1}');
INSERT INTO public.audit_log VALUES (36, 1798710200.562488, 'Teacher', 'hold final', 'unit', '{"start":"false"}');
INSERT INTO public.audit_log VALUES (37, 1798710200.6222382, 'Teacher', 'start search', '1', '{"seconds":15,"seed":1,"max_cells":16}');
INSERT INTO public.audit_log VALUES (38, 1798710226.7914493, 'Teacher', 'create tournament', 'Strict', '{"settings":{"pace_seconds":0,"break_seconds":0,"min_tables":1,"rounds":2}}');
INSERT INTO public.audit_log VALUES (39, 1798710226.9832335, 'Teacher', 'draw tables', 'strict', '{}');
INSERT INTO public.audit_log VALUES (40, 1798710227.0125542, 'Teacher', 'start', 'strict', '{}');
INSERT INTO public.audit_log VALUES (41, 1798710227.0390773, 'Teacher', 'pause', 'strict', '{}');
INSERT INTO public.audit_log VALUES (42, 1798710227.0665255, 'Teacher', 'resume', 'strict', '{}');
INSERT INTO public.audit_log VALUES (43, 1798710227.113313, 'Teacher', 'kick', 'Player 4', '{}');
INSERT INTO public.audit_log VALUES (44, 1798710227.126394, 'Teacher', 'cancel', 'strict', '{}');
INSERT INTO public.audit_log VALUES (45, 1798710227.1485167, 'Teacher', 'create tournament', 'Cup', '{"settings":{"pace_seconds":0,"break_seconds":0,"preset":"club","rounds":1,"games_per_round":1}}');
INSERT INTO public.audit_log VALUES (46, 1798710227.2631078, 'Teacher', 'draw tables', 'cup', '{}');
INSERT INTO public.audit_log VALUES (47, 1798710227.2943025, 'Teacher', 'start', 'cup', '{}');
INSERT INTO public.audit_log VALUES (48, 1798710227.725679, 'Teacher', 'kick', 'Heckler', '{}');
INSERT INTO public.audit_log VALUES (49, 1798710227.7646213, 'Teacher', 'kick', 'Mal', '{"reason":"Noise"}');
INSERT INTO public.audit_log VALUES (50, 1798710227.796719, 'Teacher', 'change policy', '', '{"registration_open":false}');


--
-- Data for Name: class_lists; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.class_lists VALUES ('friday', 2);
INSERT INTO public.class_lists VALUES ('friday', 3);
INSERT INTO public.class_lists VALUES ('unit-final', 2);
INSERT INTO public.class_lists VALUES ('unit-final', 4);
INSERT INTO public.class_lists VALUES ('unit-final', 5);


--
-- Data for Name: credentials; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.credentials VALUES (2, '214c7cf0f555551d91e8dbc3aefe3d8ced927af631ca3ff473219a231eaff5c1', 'login', 1, '', 1798710191.166502, 1801302191.166502);
INSERT INTO public.credentials VALUES (5, '1bc89fea9f937d75e7e8e57235054dea440d2b30668e5b11737cf4e1023c1f9b', 'bot', 2, 'login slip', 1798710192.4795825, NULL);
INSERT INTO public.credentials VALUES (6, '57dd0cc964dcdebdf45031ba7e88b8d91769743b1ef9f6907311afb9d75e4336', 'bot', 3, 'login slip', 1798710192.4795825, NULL);
INSERT INTO public.credentials VALUES (7, '1e6620f9453c8e02653b2cc02322578abc22500dffde9d20037a82ad0b55b541', 'login', 4, '', 1798710192.537807, 1801302192.537807);
INSERT INTO public.credentials VALUES (8, '81e4ba60eee47e95310ddae43d5e7bae6233eb02ea654e212eaec62a7549b124', 'login', 5, '', 1798710192.5752683, 1801302192.5752683);
INSERT INTO public.credentials VALUES (9, '0da98b181eea6335364f457a26349dc8d26d0be48a25a0c23bd9fb265bfb0823', 'login', 6, '', 1798710226.799335, NULL);
INSERT INTO public.credentials VALUES (10, '0487cd78a569724e872ffddd5c61b1d72361459cc87d614975711ffca5661876', 'login', 7, '', 1798710226.8365633, NULL);
INSERT INTO public.credentials VALUES (11, '4adb09954e46c80838ad36d3c56acd2bd6e17a34a20743f3089549d5b585d640', 'login', 8, '', 1798710226.8694563, NULL);
INSERT INTO public.credentials VALUES (12, 'dd20ade3275608a275f8a0afae904306f099ab2f049553401910ea0702cba6b0', 'login', 9, '', 1798710226.9029975, NULL);
INSERT INTO public.credentials VALUES (13, '4014181641aa755258f237f9b0aa142a8c4606dc6887ae006889087373d39ae8', 'login', 10, '', 1798710226.9392288, NULL);
INSERT INTO public.credentials VALUES (14, 'ea0e30027d21410e4c8b0ad04ed2382c263a773306e8db6648af38b3c01debd8', 'login', 11, '', 1798710227.152761, NULL);
INSERT INTO public.credentials VALUES (15, '41f69e4ab855c456a2dd3908898bcc3488a2c3bd23ed73224254da6d5467ee75', 'bot', 11, '', 1798710227.1635017, NULL);
INSERT INTO public.credentials VALUES (16, '42e238d74e9146e8ed614b5d5a13d3edf3d800b04b14a579ef163b4158e1fb6a', 'login', 12, '', 1798710227.1899273, NULL);
INSERT INTO public.credentials VALUES (17, 'b6ed02cece8660cca72e38af2b0d146cb04bca071e5a6f8fcc36c2dadc8dc2af', 'bot', 12, '', 1798710227.2217507, NULL);
INSERT INTO public.credentials VALUES (18, 'bb09b78eebbc4e19a741c934368ba77ee6ca774ab2e162321853af5983a0e321', 'login', 13, '', 1798710227.6963758, NULL);
INSERT INTO public.credentials VALUES (3, 'baa540b7f8f0934b129a813a5a0f6b8a0db2299427e296f994f87ef0bdc967f3', 'slip', 2, '', 1798710192.4782934, 1099511627776);
INSERT INTO public.credentials VALUES (4, 'cc78f205f0df0ba115009222e2e157333c36a7c9b3c00bba25408c9c463c4dc4', 'slip', 3, '', 1798710192.4782934, 1099511627776);
INSERT INTO public.credentials VALUES (19, '20e1507c4feb21f207a4635ec29d2e634037bca5463cb13b4507f3798b55aa7e', 'login', 4, '', 1798710229.4172437, 1801302229.4172437);


--
-- Data for Name: entries; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.entries VALUES ('friday', 'house:random 1', 'random 1', 'house', 'random');
INSERT INTO public.entries VALUES ('friday', 'house:random 2', 'random 2', 'house', 'random');
INSERT INTO public.entries VALUES ('friday', 'house:random 3', 'random 3', 'house', 'random');
INSERT INTO public.entries VALUES ('convoy', 'house:peddler 1', 'peddler 1', 'house', 'peddler');
INSERT INTO public.entries VALUES ('convoy', 'house:peddler 2', 'peddler 2', 'house', 'peddler');
INSERT INTO public.entries VALUES ('convoy', 'house:peddler 3', 'peddler 3', 'house', 'peddler');
INSERT INTO public.entries VALUES ('poker', 'house:random 1', 'random 1', 'house', 'random');
INSERT INTO public.entries VALUES ('poker', 'house:random 2', 'random 2', 'house', 'random');
INSERT INTO public.entries VALUES ('poker', 'house:random 3', 'random 3', 'house', 'random');
INSERT INTO public.entries VALUES ('fog', 'house:random 1', 'random 1', 'house', 'random');
INSERT INTO public.entries VALUES ('fog', 'house:random 2', 'random 2', 'house', 'random');
INSERT INTO public.entries VALUES ('fog', 'house:random 3', 'random 3', 'house', 'random');
INSERT INTO public.entries VALUES ('friday', 'account:2', 'Bronze Orca', 'person', NULL);
INSERT INTO public.entries VALUES ('friday', 'account:3', 'Copper Bison', 'person', NULL);
INSERT INTO public.entries VALUES ('unit-final', 'account:4:bot', 'Dee', 'bot', 'version:2');
INSERT INTO public.entries VALUES ('unit-final', 'account:5:bot', 'Eve', 'bot', 'version:4');
INSERT INTO public.entries VALUES ('strict', 'account:6', 'Player 0', 'person', NULL);
INSERT INTO public.entries VALUES ('strict', 'account:7', 'Player 1', 'person', NULL);
INSERT INTO public.entries VALUES ('strict', 'account:8', 'Player 2', 'person', NULL);
INSERT INTO public.entries VALUES ('strict', 'account:9', 'Player 3', 'person', NULL);
INSERT INTO public.entries VALUES ('cup', 'account:11', 'Ada', 'bot', NULL);
INSERT INTO public.entries VALUES ('cup', 'account:12', 'Bob', 'bot', NULL);


--
-- Data for Name: finals; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.finals VALUES ('unit', 'unit-final');


--
-- Data for Name: gradings; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.gradings VALUES (1, 'unit', 1, 6610395113700722, 6, 3, NULL, '{"out_of":70.0,"rubric":["Running with at most 1 fault earns 30.","Against teacher.py, 40% earns 15 and 85% earns 30.","Rank in the class earns up to 10.","Late work loses 20% of its marks. The deadline is 2026-10-05 23:59."],"sandbox":true,"rules":"ac80f7f04e59a79a"}', 1000, 1000, 1000);


--
-- Data for Name: guest_kicks; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.guest_kicks VALUES ('heckier', '', NULL);


--
-- Data for Name: hall_settings; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.hall_settings VALUES ('secret', '"sMGteYdYwrLqV-JfaRR5Xg"');
INSERT INTO public.hall_settings VALUES ('registration_open', 'false');


--
-- Data for Name: inventions; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.inventions VALUES (1, '{"seconds":15.0,"seed":1,"like":null,"max_cells":16,"max_moves":60}', '52fefd90', 1000, 'finished', NULL, '{"phase":"Measuring the finalists","done":0.997582949133357,"tried":127}', '{"format":"crosstable-finds","version":1,"seed":1,"seconds":15.2,"tried":127,"finalists":3,"finds":[{"name":"find-cd66e6","definition":{"format":1,"size":[4,4],"k":4,"losing_k":3,"swap":true},"toml":"format = 1\nsize = [4, 4]\nk = 4\nlosing_k = 3\nswap = true\n","rules":"The board has 4 columns and 4 rows. The first player places X and the second O, one mark a turn, on an empty cell. Instead of their first turn, the second player may swap: every X becomes an O, and the first player moves again. A line is 4 of the same symbol in a row, a column or a diagonal. Whoever completes a line wins. Whoever makes a straight run of 3 or more of the same symbol loses, unless that move also completes a line. A full board without a line is a draw.","measures":null,"misses":["too few games"],"fitness":"It is too early to say whether this suits a tournament: give the analysis more time.","sample_game":[3,0,15,12,7,11,8,4,1,9,14,5,10,2,6]},{"name":"find-720eec","definition":{"format":1,"size":[4,4],"k":4,"on_line":"first-wins"},"toml":"format = 1\nsize = [4, 4]\nk = 4\non_line = \"first-wins\"\n","rules":"The board has 4 columns and 4 rows. The first player places X and the second O, one mark a turn, on an empty cell. A line is 4 of the same symbol in a row, a column or a diagonal. A complete line wins for the first player, no matter who made it. A full board without a line is a draw.","measures":{"simulations":10000,"balance":{"mean":0.9643,"low":0.7324,"high":0.9963,"games":14},"balance_by_strength":[{"simulations":625,"score":null},{"simulations":2500,"score":null},{"simulations":10000,"score":{"mean":0.9643,"low":0.7324,"high":0.9963,"games":14}}],"drift":null,"draws":{"mean":0.0714,"low":0.0127,"high":0.3147},"length":{"mean":15.9286,"low":15.7744,"high":16.0828},"decided":{"mean":0.4689,"low":0.438,"high":0.4999},"ladder":[{"weaker":39,"stronger":156,"score":{"mean":0.6875,"low":0.3558,"high":0.8976,"games":8},"clear":false},{"weaker":156,"stronger":625,"score":{"mean":0.5625,"low":0.2589,"high":0.8255,"games":8},"clear":false},{"weaker":625,"stronger":2500,"score":{"mean":0.5,"low":0.2152,"high":0.7848,"games":8},"clear":false},{"weaker":2500,"stronger":10000,"score":null,"clear":false}],"depth":{"mean":0,"low":0,"high":4},"ideas":[{"name":"mirror","description":"mirroring","opponent":500,"score":null,"as_first":null,"as_second":null},{"name":"first-safe","description":"taking the first safe move","opponent":500,"score":null,"as_first":null,"as_second":null},{"name":"late-start","description":"playing the first half at random","opponent":500,"score":null,"as_first":null,"as_second":null}]},"misses":["too few games","uneven","too few clear steps"],"fitness":"Fit for a tournament only if each pair plays both sides: between strong players the first scores 96% (73-100); more search clearly wins on 0 of 4 steps, and may on 4.","sample_game":[14,13,2,10,3,6,7,1,4,15,12,8,11,5,9,0]},{"name":"find-aa840e","definition":{"format":1,"size":[4,4],"k":4,"gravity":true,"on_line":"mover-loses"},"toml":"format = 1\nsize = [4, 4]\nk = 4\ngravity = true\non_line = \"mover-loses\"\n","rules":"The board has 4 columns and 4 rows. The first player places X and the second O, one mark a turn, dropped into a column, where it falls as far as it can. A line is 4 of the same symbol in a row, a column or a diagonal. Whoever completes a line loses. A full board without a line is a draw.","measures":{"simulations":10000,"balance":{"mean":0.0,"low":0.0,"high":0.2153,"games":14},"balance_by_strength":[{"simulations":625,"score":null},{"simulations":2500,"score":null},{"simulations":10000,"score":{"mean":0.0,"low":0.0,"high":0.2153,"games":14}}],"drift":null,"draws":{"mean":0.0,"low":0.0,"high":0.2153},"length":{"mean":13.5714,"low":13.0304,"high":14.1124},"decided":{"mean":0.1832,"low":0.1232,"high":0.2431},"ladder":[{"weaker":39,"stronger":156,"score":{"mean":0.5625,"low":0.2589,"high":0.8255,"games":8},"clear":false},{"weaker":156,"stronger":625,"score":{"mean":0.5,"low":0.2152,"high":0.7848,"games":8},"clear":false},{"weaker":625,"stronger":2500,"score":{"mean":0.4375,"low":0.1745,"high":0.7411,"games":8},"clear":false},{"weaker":2500,"stronger":10000,"score":null,"clear":false}],"depth":{"mean":0,"low":0,"high":4},"ideas":[{"name":"mirror","description":"mirroring","opponent":500,"score":null,"as_first":null,"as_second":null},{"name":"first-safe","description":"taking the first safe move","opponent":500,"score":null,"as_first":null,"as_second":null},{"name":"late-start","description":"playing the first half at random","opponent":500,"score":null,"as_first":null,"as_second":null}]},"misses":["too few games","uneven","too few clear steps"],"fitness":"Fit for a tournament only if each pair plays both sides: between strong players the second scores 100% (78-100); more search clearly wins on 0 of 4 steps, and may on 4.","sample_game":[2,2,3,3,0,3,0,3,0,2,2,0,1]}],"original":null}', NULL);


--
-- Data for Name: job_players; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.job_players VALUES (1, 0, 1);
INSERT INTO public.job_players VALUES (2, 0, 2);
INSERT INTO public.job_players VALUES (3, 0, 3);
INSERT INTO public.job_players VALUES (4, 0, 4);
INSERT INTO public.job_players VALUES (5, 0, 5);
INSERT INTO public.job_players VALUES (6, 0, 6);
INSERT INTO public.job_players VALUES (7, 0, 7);
INSERT INTO public.job_players VALUES (8, 0, 2);
INSERT INTO public.job_players VALUES (8, 1, 1);
INSERT INTO public.job_players VALUES (9, 0, 4);
INSERT INTO public.job_players VALUES (9, 1, 1);
INSERT INTO public.job_players VALUES (10, 0, 2);
INSERT INTO public.job_players VALUES (10, 1, 1);
INSERT INTO public.job_players VALUES (11, 0, 4);
INSERT INTO public.job_players VALUES (11, 1, 1);
INSERT INTO public.job_players VALUES (12, 0, 4);
INSERT INTO public.job_players VALUES (12, 1, 2);
INSERT INTO public.job_players VALUES (13, 0, 6);
INSERT INTO public.job_players VALUES (13, 1, 5);
INSERT INTO public.job_players VALUES (14, 0, 7);
INSERT INTO public.job_players VALUES (14, 1, 5);
INSERT INTO public.job_players VALUES (15, 0, 6);
INSERT INTO public.job_players VALUES (15, 1, 5);
INSERT INTO public.job_players VALUES (16, 0, 7);
INSERT INTO public.job_players VALUES (16, 1, 5);
INSERT INTO public.job_players VALUES (17, 0, 7);
INSERT INTO public.job_players VALUES (17, 1, 6);
INSERT INTO public.job_players VALUES (18, 0, 1);
INSERT INTO public.job_players VALUES (18, 1, 8);
INSERT INTO public.job_players VALUES (19, 0, 2);
INSERT INTO public.job_players VALUES (19, 1, 1);
INSERT INTO public.job_players VALUES (20, 0, 4);
INSERT INTO public.job_players VALUES (20, 1, 1);
INSERT INTO public.job_players VALUES (21, 0, 2);
INSERT INTO public.job_players VALUES (21, 1, 1);
INSERT INTO public.job_players VALUES (22, 0, 4);
INSERT INTO public.job_players VALUES (22, 1, 1);
INSERT INTO public.job_players VALUES (23, 0, 2);
INSERT INTO public.job_players VALUES (23, 1, 4);
INSERT INTO public.job_players VALUES (24, 0, 4);
INSERT INTO public.job_players VALUES (24, 1, 2);


--
-- Data for Name: job_records; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.job_records VALUES (3, 0, '\x789c9d534d6fdb300cbde757103ab5809726cba140aefbf8053bad760bc5625221b26448748634707e7b494b690a2c87613e895f8f8f8ff4496d43ec34a935a8368694486f1c7e89d886685405ea8031d9e039be640b0fe829b1f1343ba98bb313c7821f74ec51801824124ee53bdd898b93f343b54ea764dbbfa1937d9384a75505ab866d835beb2de584d395a6e4922537a17d2b68e32808a833b76bb7d20256d26f6fbd11e72690985d38e00bd929d10fce31c4b5306a6f42f72f55cdd4194da1167af4d6ef4491b12a227dbd25120fb4455b6412ea251e51a76966de874eaf396e90b475e2fc8d317cb7072b63fd8831c435584fb8c308a6b82144e882195c80cd11deb800ee98fdbc3f56e0ac4778bc9f5f46295308f181fa81b27c9fe8f451e02705e8d57a5663577ba9a6a85bdce8762fa15f1703eeba9008f87ef850a0d5ce01af88eed7b507f8691d42ad32975a5dd8543c01e8b47f114292075c4f43f4b0848707586457f9cee7e7e7f3b9f6ffa503331f9b8fb5ac6ead05bdc992b31e6d28c7fbc77a8fb16cf8e6826412d14eaea1772cc67488bcf8e5741ffc3765cf62cecd96f345338eb3669cbd039bd21476');
INSERT INTO public.job_records VALUES (8, 0, '\x789cb594dd6e82401085ef7d0ab2d7d6f023587bdbc7b0a45961b41b71972ca3d51adebd330bad564c230de5869db367673f4ec29cc4cad8ad44f1e489cc9aaa42b92ce0c142666c2ec69ed883ad94d1b41f50057bd05851b1189dc497b865c1a7051e4be046d4c422b8e36bb96589cccd426485ac2a95755b57ea830d8b68ec4529d539ac9456d8184e674cf6a2c2c2757b6ebbd5357700d9b09d6f2b0b7904eb857cdd46e99cb5a5412eb7660fafa89c4fef8a823a74ce05f79c4bddd5c09e3809fd289ecf67249912b4d26b8ea61eb76985b7d2e2862e2be66ff758e33ddfe928d1558749fbb06a7658eeb0f9dc8b93a5551a1d8cc037a5097efda2d98f5666b094d986b7449d7e4345f740051750c14f28f33b54f027a869dfa4c22ba8c33f2415f74d2aba8632c32795f44d6ada813a0c9ed4ac6f527117ca0c9dd463dfa4921b508781939adf82029d3750744d66da09faaeb406db3a2dc8ca4d4651280d6c756fe2a119433f4fc25389a658066e225260a19b5334d65b65426dfc899fd6f528ad479f0251b9fc');
INSERT INTO public.job_records VALUES (9, 0, '\x789cad944d6ec2301085f79c22f29aa2fc9412baed3168549964a016891dd90385a2dcbd334e28b4a40850b389e7cdf3f8cb939cbd58185b4914cf81c8ad710ee5bc84070bb9b18518066203d629a3a91f51051bd0e8a8980df6e220562c84b4c05d0d3c88865804bf7d292b96c8dc2e445e4ae7547e3edaa94f36cc926190645417b0505a616bd81f31d98b0a4b3feda59bd6343c0164cb763cad2ee50e6c10f3712ba50bd6e606b9accc06de50799f5e97254d38db175db32ff347037b26d3e93849d3744a92a9412bbde4689a619756dc97160ff459317fd7638d7ba1d751a2afb6a3ee61d5acb15e63fbb9273b6bab347a1881ef4a13fcf255b31fadcc612ef315b744937d4325d740452750692f94f9032aba0beaf1d6a4a29f50dbcb50f72535be35a9491f94f9dfa49e6e4d2afe05b5bd08755f52933e28d0450b45c7e4a6fb2f7c28adc1764e0bd2f9fb2e4aa581adfe4d3cd4a57862be6b743773f0f7fca038fa5975ca888ce128cc9a669035832f4c316439');
INSERT INTO public.job_records VALUES (11, 0, '\x789cad944d6ec2301085f79c22f29aa2fc14a8baed3168541967a016891dd90385a2dcbd334e28b4a408509345326f9ec75f9ee4ecc5c2ba4aa2788e8472d67b94f3121e1c28eb0a318cc4069cd7d6503fa10a3660d053311becc541ac5888e9057735f0201ae210c2f2a5ac582273fb225429bdd7ea7cb4d79f6c9865c328cba92e60a18dc6d6b03f62b217359661da4b37ad697802c896edb85b5dca1db828e5ed56da14accd2d7259d90dbca10e3eb32e4b9a70b62eb9665d1eb606f6a44936a63b9d30a4adc168b3e46c9a611757da17174f0c61f107743dd6b817071d25866a3bea2e56ed1aeb35b6df7bb2b276da60a011f8ae0dd12f5f0dfbd1490573a956dc124dfe0d955d03959c403df542d93fa092bba01e6f4d2af909b5bd0c755f52e35b939af641d9ff4d6a726b52e92fa8ed45a8fb929af64181295a28da46d9eec7f0a18d01d7391d481f0ebc28b501b68627f15097e249f9b0d1e154100efa41f1f4b7ea941119e3519c37cd206f065fe0856446');
INSERT INTO public.job_records VALUES (12, 0, '\x789cad944d6ec2301085f79c22f29aa2fc40a1ddf61834aa8c33508bc48eec814251eede1927145a2802d46ce279f33cfef2246727e6d65512c5732494b3dea39c95f0e0405957887e24d6e0bcb686fa0955b006839e8a696f27f662c5424c0bdcd6c08368884308db17b26289cced42a8527aafd5e968af3fd930cdfa5196535dc05c1b8dad6177c0642f6a2cc3b4976e5ad3f004902ddbe1b4ba945b7051cac72db529589b59e4b2b26b78431d7c66559634e1645f72cdbe3c1c0dec990c27d9f0693c1a91646b30da2c389aa6dfa5959e4b8b0786ac98bfebb1c6bd38e82831549b41f7b06a5758afb0fddca39db5d306038cc0776d087ef16ad88f4e2a9849b5e49668f26fa8ec1aa8e4086a7216cafe0195dc0535bc35a9e427d4e632d47d498d6e4d6a7c0ecafe6f528fb72695fe82da5c84ba2fa9f1392830450b45c728dbfd173eb431e03aa703e9c37d17a536c0d6f0261eea523c29df35ba9b0ac23ddf2b9e7e569d3220633c88f3a6e9e54def0b1e20642c');
INSERT INTO public.job_records VALUES (10, 0, '\x789cb594dd6e82401085ef7d0ab2d7d6f023687bdbc7b0a45971b41b61972ca3c51adebd330bad564c238de5869db367673f4ec21cc5dad842a278f244664d55a15ce6f06021337625c69ed883ad94d1b41f50057bd05851b1181dc59758b0e0d3020f2570236a6211dcf18d2c582273bb10592eab4a65fdd695fa60c3221a7b514af50ad64a2b6c0dc713267b5161eeba3d77dd9a863b806cd94eb795b93c80f542be6eabf48ab5a5412e0bb3875754cea777794e1d7ae7825bcea5ee6a60cf3cf693591cf933924c095ae90d47d38cbbb4c26b6971439715f3777bacf19eef7494e8aa7ad23dac9a1d963b6c3ff7ec646995460723f04d6982dfbc68f6a395192c65b6e52dd1a4df50d12d50c11954f013cafc0e15fc096a3a34a9f002aafe87a4e2a149459750e6fe492543939af6a0eabb27351b9a54dc8732f74e6a3e34a9e40a547de7a41eaf41815eb550744d66ba09faaeb406db392dc8ca4d46912b0d6c756fe2a119433f4fc25389a658066e225260a19b5334d63b65426dfc899f36cd286d469feae6b9f7');
INSERT INTO public.job_records VALUES (13, 0, '\x789ca5544d6fe23010bdf32b90cfb4224e9d92fd097bdb738b904906b03076643b5414e5bf77c64eda6a9b6a43f712d9f3f5de9b8ce7ca76d69d6460bfe6ac72d6fb20b71aee1c54d6d56c316767705e5983fe0c6f7006133c5e9e665736184f6458e2215c1aa04258c40588e97b79221306a7033bb607f3b5ae57afe47d5ae3b9869d322a24e795790841993d615cbbaea3609089c347d546cb0bb839a7ca47656ab26d6da0ebc99e6113548c33add658e14b5e36256f1da18162f25c08b12a4426ca15cf45592eb9e0e5eaa1c8795970be2a1ecb8c8b02136c0306d95383ba45df333eda33089bb62160ec5e483d0b76432ce2bf39485301b92be96a3ff4aa925aa70b3546c35eea9832d87ac47c0cb176f2c50c4ac9f0e716748cbe81c0c32402bfbf23b0fc0b7941b137c08b31788a8b334af3d4fb06268df4fe3b32d93fc9a4f4514a68da5e36da12e04e6a0f34236d68da9006fa1397c62913e2b8b1705006c773ff1cdb159cac602bab23b958f721b39822339b2893667ea2d2c5fcff15673f52fc38a6184c9d14234c65fbfdf3a28c01d7473a903eae17d6a4c7ae9579df3fb813aac41d39f1f8ea7119f6967b4cbfc3efbaeb66eb6ef6065d6c8703');
INSERT INTO public.job_records VALUES (14, 0, '\x789ca554db6ee230107de72b909fe90a8704423fa1fb095d849c64000b6347f6848a45f9f79d71926dd50615765f227b6ee79cc978ae62e7fc49a1789e8ad2bb105015069e3c94ce5762361567f0413b4b7e49373883c54097d7c9550cc6131be674c04b0d5c888a788498be57273651707710c7e660bfd60dfa377b5f3774ae60a7adc6ce79150110b5dd33c6b56d5b0e06d57178af5a1b75013f955cf9a86dc5b6c2215f4fee0c5bd431ce36c650852f79c93d799b080d1c2317ebf92acb649eca3cc9b344a67299af16499a26f93a5bcb652ae53a4f28c1d560893d37a89df53d4b467b06b86d6a06a6ee61d733745b6611ffcd41d912d85d2a5f85a157a532a6bb70630cec95892983ad475c8c21565ebdd941291b5e1e41a7e80708a47711f8798bc0fc13f28c631f80cfc6e0392ece28cf53ef1b981480b7b8c86fb9c4ec5142642a2e5be3186ea74c009e9006eb06bb71fec0a4f6da621c3681076d6938f7bf62b3d0ab120a551ed925da7791cb7b44ca0f226b15c22d953cf1f7099df585fe47b0fc27c1ab31c160ab4e30c194ae5f3e6fda5af07da40715e26e1175f7d28db67f970f2d84b2e34e9c92f8e46913f6961f94fe44df4ddb4e36ede40f3777855b');
INSERT INTO public.job_records VALUES (15, 0, '\x789ca5544d6fe23010bdf32b90cf74152724d0fd097bebb945c8380358183bb21d2a16e5bfef8c9d6cab6daa0ded25b2e7ebbd7919cf8dedad3b8bc07ece9974d6fb20761a1e1c48eb6ab698b30b38afac413fc71b5cc0048f97e7d98d0dc63319323c846b0354088bb80031fd20ce64c2e07460a7f6683ed6f5ea37799f3778ae61af8c0ac979631e4250e64018b7aeeb281844e2f056b5d1e20a6ecea9f249999a6c3b1be87ab617d80615e34cab3556f890974fc9db4468a09822cfab7c59f0a2caab8a97595995e53acbcb62bd5e2dd7d56a95578f594e92d8060cb22781ba45af593eaa19846ddb1030aa179266c16e8945fc37476124905b0a57fb412b29b44e171246c341e89832d87ac4620cb176e2d50c9d92e1d73de8187d0781e524024f9f11c8fe415e50ec1df0e5183cc5c519a579ea7d03934678ff1919fe5f32297d94129a76d7adb604b817da03cd481b9a36a4817ec7a571ca84386e2c1c95c1f13cbc44b982131276429ec8c5bab736ab296df2896dd2cc4fec7431ff7ec7fc4b1dafc63a0653a78e1146da7effbc2a63c0f5400e848feb8535e9b16b65feee1fdc093271c787cae3abc765982c0ffc0722e167d375b34d37fb03ccba86df');
INSERT INTO public.job_records VALUES (17, 0, '\x789ca554db8eda30107de72b909fd98a5c20a1bfd0a73e6f117292012c8c1dd9135614e5df3b6327dd5537a8d0be44f6dcce3993f1dcc4debab344f1752e6a67bd4759697871505bd788c55c5cc079650df913bac1050c7ababcce6e62349ed9b0a4035e5be04254c42184f4833cb38982e3419cbaa3f95cd7ab9fec7dddd2b981bd320aa3f3263c202a73608c5bdff71c0c327278afda6a7905374fb8f24999866d9545be9eed0576a8429ce9b4a60a9ff2d247f2b6011a38669d159b64936fca324f8a7259aed3d5322f935556aeb26c9316595ea64549f1b60543e4b93ffd6268593ad932c05dd7322e350f63cbd0ee9844f83547696a60772d5de3c756d552eb78e1be6838481d5246db80984d21364ebe9951281bbe3d834ed14f10c81f22f0fd1e81e51fc80b8e7d027e3505cf716144799c06dfc8a402bcc725f92b97903d49884cd575a72dc3eda5f6c013d261db619ce60f4c5aa70c86591378548666f3f023340b9daca192f5895da27f17b97e4464f241642bbdbfa79207fe31a18ba1d0ff084efe49703125184c1305134c6d87ddf3a68c0137443a903eac16d1c687ae95f9bd7b681fd4913b714ac38ba7453858be50fa0b7db77d3fdbf6b35fa7cc855d');
INSERT INTO public.job_records VALUES (16, 0, '\x789ca5544d6fdb300cbde757043aa743acd6a9bcbfb0d3ce6d10c8369308512443a2536481fffb48d95e8bd5c192ee6248fc7aefd1142f62ebc351a3f83e1755f031a22e2d3c04a87ca8c5622e4e10a2f18efc19dde0040e235d5e6617311a8f6c58d201cf0d70212a121052fa4e1fd944c1fd411cdabdfb5c379a5fec7d59d3b986ad71067be7454440346ec71897aeeb381874cfe1bd6a63f519c23ce3ca07e36ab6951ef97af427d8a04971aeb5962a7cca93b7e4ad1334708c2ca4942a93995245a1f265a18a6c952bb9948aac4f2a5f65b97c5694e01b70c49e1bd42d869ec9c99e016eda8681a97bd8f70cfd8659a47fb3d7ae0276573ad471ec55a5aded2fdc180b3b6d53ca681b101fa710eba0dfdca8940d3fef41a7e83b083cdd44e0c73502cbbf90171c7b077c3e05cf716946799e06dfc8a404bcc625fb2797943d49884ce579633dc36db58dc013d262d3623fce1f9834c1384cc326706f1c0de7ee35350b83aea0d4d5815da27b17b9ba4564f64164a363bca69227fe36a18ba1d0ff08cebe24f8794a30b8ba174c30951f96cf9b710ec2101940c7b45b44d3bf746bdc9fe5430ba1eab91327999e3c6dc2c1f28dd21fe8bbeebad9ba9bfd06cd69858f');
INSERT INTO public.job_records VALUES (19, 0, '\x789cb594dd6ec2300c85ef790a946b86fa0365dbed1e835553680d8b68932a715937d4779f9d7683019ae8c4b8697de21c7f3d12de8bb5b1a544f138169935cea15c1570672133361793b1d88175ca683a0fa9821d6874542c477bf125962c04f482ef15b0119958047f7d234b96a8b97b1159219d53d9b9b5531fdcb08c27e338a53a87b5d20abb86fd01937b5161e1dd9e7ab7b66507901ddb611a82cc5ec1f2b4add2394b2b835c9666072fa87c9bae8b820c0ed71cd6397de835d7523f18b8270a9230992f92c58c345381567ac3c9b4933eace85258ece8a362fcfe8c353e0bbc8e127dd54cfb1faba6c6aac6ee6b8f6e565669f434025f9526facdb3e67eb4328395ccb67c24daf41b2abe062a3c820a7f4299dfa1c23f41cd8626159d4035ff90d47c6852f12994b97d52c9d0a4666750cdcd935a0c4d6a7e0e656e9dd4fdd0a4920b50cd8d937ab804053aefa0684c66fa05faa6b4a64dd6755a90ce2f4651280ddcea9fc4433b86fe3c09afa5aaa0a17e215260915f54b4d57b654a36c13448db7694b6a34f5ea8ba50');
INSERT INTO public.job_records VALUES (20, 0, '\x789cad94d16ec2300c45dff90a946786da0265daeb3e835553480d44b44995b88c0df5df67a765b0ad4380c60bf5f58d7d7aa5f42056d69512c5d3502867bd47b92ce0c181b22e17a3a1d881f3da1aeac754c10e0c7a2a168383388a250b113de07b053c88863884707c2d4b96c8dc3e085548efb5fa3ddaeb0f362c26a3e124a33a8795361a5bc3e184c95ed4588469cfddb4a6e109205bb6d33604a936e078db569b9ca5a5452e4bbb8357d4c166eaa2a001a7631eeb9c5ef49a6359580cec49a2344e67f3743e25cd5660b4597332cda80b2be90b8b2786a818bfebb1c6bd28e8283154fb71f763d5d658d5d8beedd9c9ca69838146e0461ba25fbf18f6a3930a96526db9259aec0b6a720d547c06f5d80b65ff808aef829ade9a54fc1d6a7f19eabea466b72635ef83b2ff9b547a6b52c90fa8fd45a8fb929af74181c95b285aa36cf75978d3c6d0fd6c9d0ea40fd75d14da005bc33ff15097e249f8b255052d0dd7fca878fa5675ca988cd138ca9a669035834fffa36479');


--
-- Data for Name: jobs; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.jobs VALUES (14, 'cards', 'ladder cd2d8652fda6e186 d388ddc85a5faa20', 'ladder', 1, '{"key":"ladder cd2d8652fda6e186 d388ddc85a5faa20","players":[0,1],"seed":9035412877571693861,"openings":[[]],"is_heat":false,"secret":"9b01346aee1ccfd6","roles":["player 1","player 2"],"is_graded":true,"games_to_keep":1}', '52fefd90', 0, NULL, true, '{"key":"ladder cd2d8652fda6e186 d388ddc85a5faa20","rounds":[[[1,2],[1,2]]],"scores":[2.0,-2.0],"repeated":"149b611724c7abc7","faults":[],"idle":[],"void":[],"secret_chance":true,"times":[[2,0.0077,0.006364],[3,0.013339,0.00851]],"kept":[[0,false]],"forfeit_points":[0.0,0.0]}', 1000);
INSERT INTO public.jobs VALUES (3, 'unit', 'check 3', 'check', 1, 'null', '52fefd90', 0, NULL, true, 'null', 1000);
INSERT INTO public.jobs VALUES (12, 'unit', 'ladder 6da7966851d53270 f4d10bfc165efe10', 'ladder', 3, '{"key":"ladder 6da7966851d53270 f4d10bfc165efe10","players":[0,1],"seed":815805853666940572,"openings":[[],[],[]],"is_heat":false,"secret":"e24af369ea13ef3e","roles":["player 1","player 2"],"is_graded":true,"games_to_keep":1}', '52fefd90', 0, NULL, true, '{"key":"ladder 6da7966851d53270 f4d10bfc165efe10","rounds":[[[1,2],[2,1]],[[1,2],[2,1]],[[1,2],[2,1]]],"scores":[3.0,3.0],"repeated":"8d22dad14779f20d","faults":[],"idle":[],"void":[],"secret_chance":null,"times":[[15,0.002529,0.001321],[15,0.002432,0.001254]],"kept":[[1,true]],"forfeit_points":[0.0,0.0]}', 1000);
INSERT INTO public.jobs VALUES (1, 'unit', 'check 1', 'check', 0, 'null', '52fefd90', 0, NULL, true, 'null', 1000);
INSERT INTO public.jobs VALUES (10, 'unit', 'ladder 6da7966851d53270 ec2734c6918168cc', 'ladder', 3, '{"key":"ladder 6da7966851d53270 ec2734c6918168cc","players":[0,1],"seed":3383775783681988048,"openings":[[],[],[],[],[],[],[],[],[]],"is_heat":false,"secret":"e24af369ea13ef3e","roles":["player 1","player 2"],"is_graded":true,"games_to_keep":1}', '52fefd90', 0, NULL, true, '{"key":"ladder 6da7966851d53270 ec2734c6918168cc","rounds":[[[1,2],[2,1]],[[1,2],[2,1]],[[1,2],[2,1]],[[1,2],[2,1]],[[1,2],[2,1]],[[1,2],[2,1]],[[1,2],[2,1]],[[1,2],[2,1]],[[1,2],[2,1]]],"scores":[9.0,9.0],"repeated":"f3bd133726c7ecf1","faults":[],"idle":[],"void":[],"secret_chance":null,"times":[[63,0.121725,0.018454],[63,0.123932,0.014898]],"kept":[[1,true]],"forfeit_points":[0.0,0.0]}', 1000);
INSERT INTO public.jobs VALUES (2, 'unit', 'check 2', 'check', 0, 'null', '52fefd90', 0, NULL, true, 'null', 1000);
INSERT INTO public.jobs VALUES (4, 'unit', 'check 4', 'check', 0, 'null', '52fefd90', 0, NULL, true, 'null', 1000);
INSERT INTO public.jobs VALUES (5, 'cards', 'check 5', 'check', 0, 'null', '52fefd90', 0, NULL, true, 'null', 1000);
INSERT INTO public.jobs VALUES (13, 'cards', 'ladder cd2d8652fda6e186 a3f30c7221222f2a', 'ladder', 1, '{"key":"ladder cd2d8652fda6e186 a3f30c7221222f2a","players":[0,1],"seed":632689690666825455,"openings":[[]],"is_heat":false,"secret":"9b01346aee1ccfd6","roles":["player 1","player 2"],"is_graded":true,"games_to_keep":1}', '52fefd90', 0, NULL, true, '{"key":"ladder cd2d8652fda6e186 a3f30c7221222f2a","rounds":[[[1,2],[2,1]]],"scores":[0.0,0.0],"repeated":"e8d417838a185f53","faults":[],"idle":[],"void":[],"secret_chance":true,"times":[[2,0.036092,0.030782],[2,0.019289,0.016472]],"kept":[[1,true]],"forfeit_points":[0.0,0.0]}', 1000);
INSERT INTO public.jobs VALUES (8, 'unit', 'ladder 6da7966851d53270 eca40d25c094221f', 'ladder', 1, '{"key":"ladder 6da7966851d53270 eca40d25c094221f","players":[0,1],"seed":2389287751219340194,"openings":[[]],"is_heat":false,"secret":"e24af369ea13ef3e","roles":["player 1","player 2"],"is_graded":true,"games_to_keep":1}', '52fefd90', 0, NULL, true, '{"key":"ladder 6da7966851d53270 eca40d25c094221f","rounds":[[[1,2],[2,1]]],"scores":[1.0,1.0],"repeated":"f3bd133726c7ecf1","faults":[],"idle":[],"void":[],"secret_chance":null,"times":[[7,0.010158,0.003548],[7,0.03414,0.011011]],"kept":[[1,true]],"forfeit_points":[0.0,0.0]}', 1000);
INSERT INTO public.jobs VALUES (6, 'cards', 'check 6', 'check', 0, 'null', '52fefd90', 0, NULL, true, 'null', 1000);
INSERT INTO public.jobs VALUES (9, 'unit', 'ladder 6da7966851d53270 18e0098d710c2067', 'ladder', 1, '{"key":"ladder 6da7966851d53270 18e0098d710c2067","players":[0,1],"seed":5482643691642150204,"openings":[[]],"is_heat":false,"secret":"e24af369ea13ef3e","roles":["player 1","player 2"],"is_graded":true,"games_to_keep":1}', '52fefd90', 0, NULL, true, '{"key":"ladder 6da7966851d53270 18e0098d710c2067","rounds":[[[1,2],[2,1]]],"scores":[1.0,1.0],"repeated":"8d22dad14779f20d","faults":[],"idle":[],"void":[],"secret_chance":null,"times":[[5,0.025253,0.012053],[5,0.0031,0.001251]],"kept":[[1,true]],"forfeit_points":[0.0,0.0]}', 1000);
INSERT INTO public.jobs VALUES (7, 'cards', 'check 7', 'check', 0, 'null', '52fefd90', 0, NULL, true, 'null', 1000);
INSERT INTO public.jobs VALUES (11, 'unit', 'ladder 6da7966851d53270 f6dc2bcb00245608', 'ladder', 3, '{"key":"ladder 6da7966851d53270 f6dc2bcb00245608","players":[0,1],"seed":2208480678778951133,"openings":[[],[],[],[],[],[],[],[],[]],"is_heat":false,"secret":"e24af369ea13ef3e","roles":["player 1","player 2"],"is_graded":true,"games_to_keep":1}', '52fefd90', 0, NULL, true, '{"key":"ladder 6da7966851d53270 f6dc2bcb00245608","rounds":[[[1,2],[2,1]],[[1,2],[2,1]],[[1,2],[2,1]],[[1,2],[2,1]],[[1,2],[2,1]],[[1,2],[2,1]],[[1,2],[2,1]],[[1,2],[2,1]],[[1,2],[2,1]]],"scores":[9.0,9.0],"repeated":"8d22dad14779f20d","faults":[],"idle":[],"void":[],"secret_chance":null,"times":[[45,0.069609,0.008466],[45,0.083576,0.011133]],"kept":[[1,true]],"forfeit_points":[0.0,0.0]}', 1000);
INSERT INTO public.jobs VALUES (15, 'cards', 'ladder cd2d8652fda6e186 95c4d94c937d5378', 'ladder', 3, '{"key":"ladder cd2d8652fda6e186 95c4d94c937d5378","players":[0,1],"seed":7863416287567357798,"openings":[[],[],[],[],[],[],[],[],[]],"is_heat":false,"secret":"9b01346aee1ccfd6","roles":["player 1","player 2"],"is_graded":true,"games_to_keep":1}', '52fefd90', 0, NULL, true, '{"key":"ladder cd2d8652fda6e186 95c4d94c937d5378","rounds":[[[2,1],[1,2]],[[1,2],[1,2]],[[2,1],[1,2]],[[1,2],[2,1]],[[1,2],[2,1]],[[1,2],[1,2]],[[1,2],[1,2]],[[1,2],[2,1]],[[2,1],[1,2]]],"scores":[6.0,-6.0],"repeated":null,"faults":[],"idle":[],"void":[],"secret_chance":true,"times":[[18,0.009214,0.004981],[18,0.006757,0.002897]],"kept":[[0,true]],"forfeit_points":[0.0,0.0]}', 1000);
INSERT INTO public.jobs VALUES (17, 'cards', 'ladder cd2d8652fda6e186 5430d7a6d97853f5', 'ladder', 3, '{"key":"ladder cd2d8652fda6e186 5430d7a6d97853f5","players":[0,1],"seed":57185649725130539,"openings":[[],[],[]],"is_heat":false,"secret":"9b01346aee1ccfd6","roles":["player 1","player 2"],"is_graded":true,"games_to_keep":1}', '52fefd90', 0, NULL, true, '{"key":"ladder cd2d8652fda6e186 5430d7a6d97853f5","rounds":[[[1,2],[1,2]],[[1,2],[1,2]],[[1,2],[1,2]]],"scores":[6.0,-6.0],"repeated":null,"faults":[],"idle":[],"void":[],"secret_chance":true,"times":[[6,0.016852,0.005147],[9,0.052927,0.00872]],"kept":[[0,false]],"forfeit_points":[0.0,0.0]}', 1000);
INSERT INTO public.jobs VALUES (16, 'cards', 'ladder cd2d8652fda6e186 a47d68e591a33e98', 'ladder', 3, '{"key":"ladder cd2d8652fda6e186 a47d68e591a33e98","players":[0,1],"seed":5710096773219126573,"openings":[[],[],[],[],[],[],[],[],[]],"is_heat":false,"secret":"9b01346aee1ccfd6","roles":["player 1","player 2"],"is_graded":true,"games_to_keep":1}', '52fefd90', 0, NULL, true, '{"key":"ladder cd2d8652fda6e186 a47d68e591a33e98","rounds":[[[1,2],[1,2]],[[1,2],[1,2]],[[1,2],[1,2]],[[1,2],[1,2]],[[1,2],[1,2]],[[1,2],[1,2]],[[1,2],[1,2]],[[1,2],[1,2]],[[1,2],[1,2]]],"scores":[18.0,-18.0],"repeated":null,"faults":[],"idle":[],"void":[],"secret_chance":true,"times":[[18,0.082376,0.012384],[27,0.177802,0.026005]],"kept":[[0,false]],"forfeit_points":[0.0,0.0]}', 1000);
INSERT INTO public.jobs VALUES (18, 'unit', 'trial 36e12b9de2d66acf', 'grading', 2, '{"key":"36e12b9de2d66acf","players":[2,3],"seed":8728596513592266983,"openings":[[]],"is_heat":false,"secret":"","roles":["player 1","player 2"],"is_graded":true,"games_to_keep":0}', '52fefd90', 0, NULL, true, '{"key":"36e12b9de2d66acf","rounds":[[[1,2],[2,1]]],"scores":[1.0,1.0],"repeated":"d091a508937e0fd0","faults":[],"idle":[],"void":[],"secret_chance":null,"times":[[8,0.011168,0.003939],[0,0,0]],"kept":[],"forfeit_points":[0.0,0.0]}', 1000);
INSERT INTO public.jobs VALUES (24, 'unit', 'marks 10db01fb396b173b', 'grading', 2, '{"key":"10db01fb396b173b","players":[1,0],"seed":8728596513592266983,"openings":[[]],"is_heat":false,"secret":"","roles":["player 1","player 2"],"is_graded":true,"games_to_keep":0}', '52fefd90', 0, NULL, true, '{"key":"10db01fb396b173b","rounds":[[[1,2],[2,1]]],"scores":[1.0,1.0],"repeated":"8d22dad14779f20d","faults":[],"idle":[],"void":[],"secret_chance":null,"times":[[5,0.009615,0.003673],[5,0.009986,0.005251]],"kept":[],"forfeit_points":[0.0,0.0]}', 1000);
INSERT INTO public.jobs VALUES (23, 'unit', 'marks c3b84a166eca3060', 'grading', 2, '{"key":"c3b84a166eca3060","players":[0,1],"seed":8728596513592266983,"openings":[[]],"is_heat":false,"secret":"","roles":["player 1","player 2"],"is_graded":true,"games_to_keep":0}', '52fefd90', 0, NULL, true, '{"key":"c3b84a166eca3060","rounds":[[[1,2],[2,1]]],"scores":[1.0,1.0],"repeated":"44cfb8dddc3fbf80","faults":[],"idle":[],"void":[],"secret_chance":null,"times":[[5,0.001714,0.001221],[5,0.001424,0.001083]],"kept":[],"forfeit_points":[0.0,0.0]}', 1000);
INSERT INTO public.jobs VALUES (19, 'unit', 'marks e63b6f2f26ab8804', 'grading', 2, '{"key":"e63b6f2f26ab8804","players":[0,2],"seed":1038832724615331375,"openings":[[]],"is_heat":false,"secret":"","roles":["student","teacher"],"is_graded":true,"games_to_keep":3}', '52fefd90', 0, NULL, true, '{"key":"e63b6f2f26ab8804","rounds":[[[1,2],[2,1]]],"scores":[1.0,1.0],"repeated":"f3bd133726c7ecf1","faults":[],"idle":[],"void":[],"secret_chance":null,"times":[[7,0.001753,0.001156],[7,0.001537,0.001078]],"kept":[[1,true]],"forfeit_points":[0.0,0.0]}', 1000);
INSERT INTO public.jobs VALUES (20, 'unit', 'marks 8dc08db509ad66e9', 'grading', 2, '{"key":"8dc08db509ad66e9","players":[1,2],"seed":1038832724615331375,"openings":[[]],"is_heat":false,"secret":"","roles":["student","teacher"],"is_graded":true,"games_to_keep":3}', '52fefd90', 0, NULL, true, '{"key":"8dc08db509ad66e9","rounds":[[[1,2],[2,1]]],"scores":[1.0,1.0],"repeated":"8d22dad14779f20d","faults":[],"idle":[],"void":[],"secret_chance":null,"times":[[5,0.006635,0.003374],[5,0.004547,0.001709]],"kept":[[1,true]],"forfeit_points":[0.0,0.0]}', 1000);
INSERT INTO public.jobs VALUES (21, 'unit', 'marks efa72470f9b579da', 'grading', 2, '{"key":"efa72470f9b579da","players":[0,2],"seed":8799017212861407820,"openings":[[]],"is_heat":false,"secret":"","roles":["student","teacher"],"is_graded":true,"games_to_keep":0}', '52fefd90', 0, NULL, true, '{"key":"efa72470f9b579da","rounds":[[[1,2],[2,1]]],"scores":[1.0,1.0],"repeated":"f3bd133726c7ecf1","faults":[],"idle":[],"void":[],"secret_chance":null,"times":[[7,0.005169,0.003984],[7,0.002841,0.002085]],"kept":[],"forfeit_points":[0.0,0.0]}', 1000);
INSERT INTO public.jobs VALUES (22, 'unit', 'marks 98732ab04d581d68', 'grading', 2, '{"key":"98732ab04d581d68","players":[1,2],"seed":8799017212861407820,"openings":[[]],"is_heat":false,"secret":"","roles":["student","teacher"],"is_graded":true,"games_to_keep":0}', '52fefd90', 0, NULL, true, '{"key":"98732ab04d581d68","rounds":[[[1,2],[2,1]]],"scores":[1.0,1.0],"repeated":"8d22dad14779f20d","faults":[],"idle":[],"void":[],"secret_chance":null,"times":[[5,0.017474,0.006492],[5,0.024873,0.008574]],"kept":[],"forfeit_points":[0.0,0.0]}', 1000);


--
-- Data for Name: leases; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.leases VALUES ('tournament/cup', NULL, true);


--
-- Data for Name: marks; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.marks VALUES (1, 2, '{"student_id":null,"name":"","status":"waiting","mark":null,"out_of":70.0,"reason":"The extension lasts until 2100-02-01 23:59 GMT, and the mark follows then.","parts":[],"submission":null,"late":false,"flags":[],"twins":[]}', NULL, '[null,false,"waiting"]', '\x789c5551c14ec3300cfd152bd26e5b957614d86e880317b84cbb2134796bba464b9da9715410e2dfb1bb6988a39f9fedf79ebf0d61efcc1a8c9983499c1b47bcf38d209443108c3d8789f01c30257f50dec99332cc3ee2d05c069173526844cf9e8e0af6389cfef6c4ccbbd84afd600b2bf5e03045d2916de7c07db2a3e423815ce10499d807a84a6b17b65ad812aae5ba5ec1cbdb760e480db0cce87e686308714c0a50a157cf38b02a79ffd023793f8864a9cc26138930183d77800c7d4c0c25b4980383c381122cedb4e1e9889ea4c90e0f9d1b8af3d71ceeecec4a2aeb49c0633dfb3fb5413a81a749d941a3bab6f31938427921bd223b18a3e80e31b90495ac8d2d7871ac6e52011a46e3b0099e1c786554f78b5252a82f1114467d1de5696ad24e0fea35f05bd093a35b02a98b234dc5cf2f55a595cd');
INSERT INTO public.marks VALUES (1, 4, '{"student_id":null,"name":"","status":"marked","mark":55.0,"out_of":70.0,"reason":"Runs: No fault in 2 games. Against teacher.py: Scored 50% in 4 games (14% to 86%, with 99% confidence); 40% earns 15 and 85% earns 30. Rank: Place 1 of the 2 that run, so 2/2 of the marks. The games allow places 1 to 2, which earn 10 to 5.","parts":[{"title":"Runs","earned":30.0,"out_of":30.0,"why":"No fault in 2 games."},{"title":"Against teacher.py","earned":15.0,"out_of":30.0,"why":"Scored 50% in 4 games (14% to 86%, with 99% confidence); 40% earns 15 and 85% earns 30."},{"title":"Rank","earned":10.0,"out_of":10.0,"why":"Place 1 of the 2 that run, so 2/2 of the marks. The games allow places 1 to 2, which earn 10 to 5."}],"submission":"version 1","late":false,"flags":["Against teacher.py, 50% is within sampling error of 40% and 85% after 4 games.","For rank, place 1 is within sampling error of others. The games allow places 1 to 2, which earn 10 to 5."],"twins":[]}', '6c4415a614ef6b23', '[2,false,null]', '\x789ced585d8fe23614fd2b5791466aa52ccd070166fbb4eaebaaadb6adb6d574844c62c01d63a3d819a068fe7befbd49804c09db59f154c14326b19dfb71ceb9d7e3ec03235632780f411042e07c5548e3a7aac01153698d635e79cd0b7ed0c23995d3ba2765684530b3a22cea1785af1c0dad44f924798cee7024cb06113ed9ca4fed1c9fc7113f9752386b5ac76b517a7afd617ff4f7a9328ee6a4288d247769d4b5d43c6f963b5afea385b9a8b4076520810566e506c14b0827163f2c8432ce8397225fca72b0de75ecc7d925fbbfe4b6940564d11d7918d61ee09b787807dec2647417c246f925dcdfdf416ecd5c2192b9fcf67b18e21be4c3a10310a68049d60ea08757217e12e6a91bd4aba4e34e503f6b914b88c1cec12f25e6ed97c2435999109c85e4bba49d2132dc007ec5db3a70a1b5ddc09adec7c02885041358aa7cc9b1a11f1acb30be4762ab9a95483d1244b418651675b2e86c6511d1b8c1fe9856780eeef04b608435028430459d93e49ae96a4d01c5f5a28fc24bd8d8f209b475984082663153e5dd69a6851485564682a215c9e85d1cbd8b3248d2f7d9fd20a0bc180b4c6bc2425f615ef8b00f56f699879321e9580ad229e21e45e371761f8f8e3f9cd6d62ca4f3cd8a2cc9621c64740fa2458a03c687254e7eddd26ecc2bbd7f2420451733cad558cff394512991b11dd8b54444feaa70e14cce51978c164241c450f003f8cd78a56918a54093338c11f8e58dad74014bf18c0095626318d0da3027bfa81bc2fed019f263e19f6b0665a5192c0e903b021a473ab10a74b5c23889e6144abb696899abb2894596ad027fe75514a893583d05fc148235b56e4180af4a4303b80ae46aed77904bad07f0015a7ed356e90ea306b75bcdac261909721ce29f3a1ab025de174a2cac1168e0f3d2ca670c23b7abb5969e0aa336b9411ac8fe1cbb609315291eebb05da1682d21c8003af53701f390869012c36b953f31dd58ada8082c2e9c41396521a06ac6214cda55d303ce9852db38f9d5604b8f36786401958d565133241d9299975b125ed0a88531fcc3562506ec017b7249c1129f044e432347fbace48639a6c6cdce07ed8fa6b55c083d6dabe021886830a64b4297942e43ba647419d1654c97091715faf1534ee6b089b0a9a996737f1c73d4500f15311705d70b3f9472a1ac39cc11fb6dc696c3a26ae36da372fcd65c6827eb36894ccaa313e4b650f9a95729da9da6c5fda4d68e1b9b0f9ab0a7d8174e0cae3166dc2271c09795e4e6ddda6991ff2a43dc1558faaf71cab54591309b6eaa4c33f152bba626754608545c0eea5ed9e05593f86fe2b79788ff2acea36b119e74088f6f84d784a727841faabd663cee301ef7306e2f30fe56b2e36b919ddeaafb846c36a18ce7fc03bf54067d2efe34c14105c3deb24f3a2248fa44b0ed17c11bf84faec5fff056ece78a3deb2ff6b4c373dacbb3ede5f9bf519c5e8be2ec56e26f2af1516f890f3bd40ffba9dff651ff45d687d7627d742bec73853dee2fecacc36e76815ddbc3ee2562b36b113bbe95f39bcaf9beb79c471dc2479708df9e25fc35c7a36b713ce970dc42d54ff33ec083b341f26a411cbff2d1919903a7bfe823e1d3f0880fc1fc098006e9a0fcd80933a6af5dd120e223f0513c07fce8980eb35d7326af4fe2ff1745d55fdee44109e8506e9bfd98926cbb297d48290eff02cca4f78c7fb32d085d71ecf4a582b48882926bb242f722cf6d657cfddd8b9d3ebefc03c331b519');
INSERT INTO public.marks VALUES (1, 5, '{"student_id":null,"name":"","status":"marked","mark":55.0,"out_of":70.0,"reason":"Runs: No fault in 2 games. Against teacher.py: Scored 50% in 4 games (14% to 86%, with 99% confidence); 40% earns 15 and 85% earns 30. Rank: Place 1 of the 2 that run, so 2/2 of the marks. The games allow places 1 to 2, which earn 10 to 5.","parts":[{"title":"Runs","earned":30.0,"out_of":30.0,"why":"No fault in 2 games."},{"title":"Against teacher.py","earned":15.0,"out_of":30.0,"why":"Scored 50% in 4 games (14% to 86%, with 99% confidence); 40% earns 15 and 85% earns 30."},{"title":"Rank","earned":10.0,"out_of":10.0,"why":"Place 1 of the 2 that run, so 2/2 of the marks. The games allow places 1 to 2, which earn 10 to 5."}],"submission":"version 1","late":false,"flags":["Against teacher.py, 50% is within sampling error of 40% and 85% after 4 games.","For rank, place 1 is within sampling error of others. The games allow places 1 to 2, which earn 10 to 5."],"twins":[]}', '917f796d1de107c4', '[4,false,null]', '\x789ced585b6fea4610fe2b234b915ac9876283819c3e1df5f5a8ad4e5b9d566984167bc1db2cbb68771da051fe7b67c617300d548978aac28363ef652edff7cd789da7c888b58c3e4214c510f95015d284b92a70c4545ae3585041f3821fb4f05ee5b4ee41195a112dac7045bd5184cad3d05ab807c963748723593618e293adc2dc2ef1793ae4672785b7a675bc112ed0f6bba783bf2f95f13427853392dc8d867d4bcdf3b6dcd3f21f2d2c45a503280329ac302b3f889e6338b2f8692594f10182147929dd60b3efd94fb24bf67fc9ad930564c31bf230ae3dc037c9f8068285d9e42686ad0a25dcdede406ecd522192b9fcf67b18e30ef2e1d1010853c02c6b07d0c349885f8479e807759274d20bea672d720909d825845262dea114015c6562f016d2efd27686c8f003f8156febc085d6760b1bda8f81510a292650aabce4d8d00f8d6518df3db1552d1c528f04112d4699559d2c3a5b5b443469b03fa415bf0477fc5f60c435028430459d93e49ae96a430125f5a2cf2248d85af700da7a4c2045b398a90afe38d3428a422b2341d18a74f221197e1866908e3e66b78388f2622c30ad190b7d8d79e1c353b4b68f3c9c12d46b2948a788fb309966d3d1edd10fa7b5352be943b36232be451c2346b7132d521c313e2c71f2eb4bbb35277aff4c408a3e6694abb181e729232791b13dd88d4444feaa70e1422e51978c164241c450f003f8cd04a56918a540930b8c1178f3d656ba80523c128286e1accd72eaabba1d3c757d213f94fd4badc0559aa1e2f0b81fa06924136b40576b8c92481e81b3db8694a5724d24d2b5fafb9d5751985e62ed14f0530cd6d4aa0501a17286067015c8f526ec21975a0fe013b4ec8e5a9d7b8c1afc7ebdb09a4424c8718c7fea68c03abc2f94585923d0c0d7d2ca470c23b7eb8d9681caa236b94512c8fe127b609315e91dabb05da1686de1c49601f4ea6f02e66e14c388f8dda8fc81c9460125319516ce8c63c86298c4308d61d6ae9a7738634a6ddbe4add18e1e6d74cff2718d525131249c84e8903b925dd4688531fcc3560e030e801dd951b0c42781d3d0c8d13e2ab9658ea96db3f341fba3692d5742cfdb1ab88b863498d025a5cb882e63ba647499d0654a97199714fa09734ea67b85b0a9b996cb7018f3d44ebb7a588a82ab851f9c5c296bba3962bfcdd87258546bfcd2a83cef5a0aed65dd249149797082dc162a3ff62a45fb9e69713faab4c36b2d444dd873ec0a4706371833be207120b84a72eb6eedb4c8bfc910f70496fe294eb9b6281266d3cf9569269e6bd7d4a25e1002159787ba533678d524fe9bf8dd25e2dfc4f9f05a84a73dc29377c26bc247478477d55e333eeb313ebbccb87d0be3a764cfae45f6e8bdba8fc86613ca04ce3f0aa532e873f5a7893a158ccf967dd21341724604bb0b227805ffc9b5f81fbf17fb4bc59e9d2ff6698fe7e9459eed2b783ea5787a2d8ab3f7127f55894fcf9678daa33e3d47fdee2cf5a71ca7d7e278d2e3b885ea3ccd4f119eb40d92570be2f04f013a6373e0f4f7708ee653337f33d0603b720833a18f63fce2e233f3413c1d7e74ae87c5be39c4d747f7ff8ba2ea0f75d929011dca5df36aa524dbbe4a5f5e45d733163204c6bfd191d015c75ebb2635a2a4e486ecd0bdc8735be1a7257f28b3dbfbe77f0008d587dd');


--
-- Data for Name: match_events; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.match_events VALUES ('friday.1.1.1.1', 1, '{"n":1,"ms":0,"type":"started","game":{"name":"keep-away","version":1,"size":[4,4],"definition":null},"seats":[{"name":"random 3","kind":"house","move_time":60.0},{"name":"random 2","kind":"house","move_time":60.0}],"seed":null,"opening":0}');
INSERT INTO public.match_events VALUES ('friday.1.1.1.1', 2, '{"n":2,"ms":0,"type":"moved","seat":0,"move":"13","state":".............x.."}');
INSERT INTO public.match_events VALUES ('friday.1.1.1.1', 3, '{"n":3,"ms":0,"type":"moved","seat":1,"move":"11","state":"...........o.x.."}');
INSERT INTO public.match_events VALUES ('friday.1.1.1.1', 4, '{"n":4,"ms":0,"type":"moved","seat":0,"move":"8","state":"........x..o.x.."}');
INSERT INTO public.match_events VALUES ('friday.1.1.1.1', 5, '{"n":5,"ms":0,"type":"moved","seat":1,"move":"6","state":"......o.x..o.x.."}');
INSERT INTO public.match_events VALUES ('friday.1.1.1.1', 6, '{"n":6,"ms":0,"type":"moved","seat":0,"move":"12","state":"......o.x..oxx.."}');
INSERT INTO public.match_events VALUES ('friday.1.1.1.1', 7, '{"n":7,"ms":0,"type":"moved","seat":1,"move":"15","state":"......o.x..oxx.o"}');
INSERT INTO public.match_events VALUES ('friday.1.1.1.1', 8, '{"n":8,"ms":0,"type":"moved","seat":0,"move":"7","state":"......oxx..oxx.o"}');
INSERT INTO public.match_events VALUES ('friday.1.1.1.1', 9, '{"n":9,"ms":0,"type":"moved","seat":1,"move":"14","state":"......oxx..oxxoo"}');
INSERT INTO public.match_events VALUES ('friday.1.1.1.1', 10, '{"n":10,"ms":0,"type":"moved","seat":0,"move":"5","state":".....xoxx..oxxoo"}');
INSERT INTO public.match_events VALUES ('friday.1.1.1.1', 11, '{"n":11,"ms":0,"type":"moved","seat":1,"move":"3","state":"...o.xoxx..oxxoo"}');
INSERT INTO public.match_events VALUES ('friday.1.1.1.1', 12, '{"n":12,"ms":0,"type":"moved","seat":0,"move":"4","state":"...oxxoxx..oxxoo"}');
INSERT INTO public.match_events VALUES ('friday.1.1.1.1', 13, '{"n":13,"ms":0,"type":"ended","outcome":{"winner":0,"reason":"line","line":[4,8,12],"places":[1,2],"scores":[1.0,0.0]}}');
INSERT INTO public.match_events VALUES ('friday.1.1.1.2', 1, '{"n":1,"ms":0,"type":"started","game":{"name":"keep-away","version":1,"size":[4,4],"definition":null},"seats":[{"name":"random 2","kind":"house","move_time":60.0},{"name":"random 3","kind":"house","move_time":60.0}],"seed":null,"opening":0}');
INSERT INTO public.match_events VALUES ('friday.1.1.1.2', 2, '{"n":2,"ms":0,"type":"moved","seat":0,"move":"1","state":".x.............."}');
INSERT INTO public.match_events VALUES ('friday.1.1.1.2', 3, '{"n":3,"ms":0,"type":"moved","seat":1,"move":"4","state":".x..o..........."}');
INSERT INTO public.match_events VALUES ('friday.1.1.1.2', 4, '{"n":4,"ms":0,"type":"moved","seat":0,"move":"10","state":".x..o.....x....."}');
INSERT INTO public.match_events VALUES ('friday.1.1.1.2', 5, '{"n":5,"ms":0,"type":"moved","seat":1,"move":"0","state":"ox..o.....x....."}');
INSERT INTO public.match_events VALUES ('friday.1.1.1.2', 6, '{"n":6,"ms":0,"type":"moved","seat":0,"move":"12","state":"ox..o.....x.x..."}');
INSERT INTO public.match_events VALUES ('friday.1.1.1.2', 7, '{"n":7,"ms":0,"type":"moved","seat":1,"move":"11","state":"ox..o.....xox..."}');
INSERT INTO public.match_events VALUES ('friday.1.1.1.2', 8, '{"n":8,"ms":0,"type":"moved","seat":0,"move":"9","state":"ox..o....xxox..."}');
INSERT INTO public.match_events VALUES ('friday.1.1.1.2', 9, '{"n":9,"ms":0,"type":"moved","seat":1,"move":"6","state":"ox..o.o..xxox..."}');
INSERT INTO public.match_events VALUES ('friday.1.1.1.2', 10, '{"n":10,"ms":0,"type":"moved","seat":0,"move":"3","state":"ox.xo.o..xxox..."}');
INSERT INTO public.match_events VALUES ('friday.1.1.1.2', 11, '{"n":11,"ms":0,"type":"moved","seat":1,"move":"8","state":"ox.xo.o.oxxox..."}');
INSERT INTO public.match_events VALUES ('friday.1.1.1.2', 12, '{"n":12,"ms":0,"type":"ended","outcome":{"winner":1,"reason":"line","line":[0,4,8],"places":[2,1],"scores":[0.0,1.0]}}');
INSERT INTO public.match_events VALUES ('friday.1.2.1.1', 1, '{"n":1,"ms":0,"type":"started","game":{"name":"every-key","version":1,"size":[4,3],"definition":{"format":1,"title":"Every key","rules":"Three in a line lose.","size":[4,3],"wrap":true,"blocked":[5],"extra_lines":[[0,3,8,11]],"on_line":"mover-loses","on_no_move":"stuck-loses","marks":3,"then":"slide","steps":"lines","max_moves":20}},"seats":[{"name":"random 1","kind":"house","move_time":60.0},{"name":"random 3","kind":"house","move_time":60.0}],"seed":null,"opening":0}');
INSERT INTO public.match_events VALUES ('friday.1.2.1.1', 2, '{"n":2,"ms":0,"type":"moved","seat":0,"move":"1","state":".x...#......"}');
INSERT INTO public.match_events VALUES ('friday.1.2.1.1', 3, '{"n":3,"ms":0,"type":"moved","seat":1,"move":"7","state":".x...#.o...."}');
INSERT INTO public.match_events VALUES ('friday.1.2.1.1', 4, '{"n":4,"ms":0,"type":"moved","seat":0,"move":"10","state":".x...#.o..x."}');
INSERT INTO public.match_events VALUES ('friday.1.2.1.1', 5, '{"n":5,"ms":0,"type":"moved","seat":1,"move":"3","state":".x.o.#.o..x."}');
INSERT INTO public.match_events VALUES ('friday.1.2.1.1', 6, '{"n":6,"ms":0,"type":"moved","seat":0,"move":"0","state":"xx.o.#.o..x."}');
INSERT INTO public.match_events VALUES ('friday.1.2.1.1', 7, '{"n":7,"ms":0,"type":"moved","seat":1,"move":"8","state":"xx.o.#.oo.x."}');
INSERT INTO public.match_events VALUES ('friday.1.2.1.1', 8, '{"n":8,"ms":0,"type":"moved","seat":0,"move":"10>9","state":"xx.o.#.oox.."}');
INSERT INTO public.match_events VALUES ('friday.1.2.1.1', 9, '{"n":9,"ms":0,"type":"moved","seat":1,"move":"3>4","state":"xx..o#.oox.."}');
INSERT INTO public.match_events VALUES ('friday.1.2.1.1', 10, '{"n":10,"ms":0,"type":"moved","seat":0,"move":"1>10","state":"x...o#.ooxx."}');
INSERT INTO public.match_events VALUES ('friday.1.2.1.1', 11, '{"n":11,"ms":0,"type":"moved","seat":1,"move":"8>1","state":"xo..o#.o.xx."}');
INSERT INTO public.match_events VALUES ('friday.1.2.1.1', 12, '{"n":12,"ms":0,"type":"moved","seat":0,"move":"10>6","state":"xo..o#xo.x.."}');
INSERT INTO public.match_events VALUES ('friday.1.2.1.1', 13, '{"n":13,"ms":0,"type":"ended","outcome":{"winner":1,"reason":"losing_line","line":[6,9,0],"places":[2,1],"scores":[0.0,1.0]}}');
INSERT INTO public.match_events VALUES ('friday.1.2.1.2', 1, '{"n":1,"ms":0,"type":"started","game":{"name":"every-key","version":1,"size":[4,3],"definition":{"format":1,"title":"Every key","rules":"Three in a line lose.","size":[4,3],"wrap":true,"blocked":[5],"extra_lines":[[0,3,8,11]],"on_line":"mover-loses","on_no_move":"stuck-loses","marks":3,"then":"slide","steps":"lines","max_moves":20}},"seats":[{"name":"random 3","kind":"house","move_time":60.0},{"name":"random 1","kind":"house","move_time":60.0}],"seed":null,"opening":0}');
INSERT INTO public.match_events VALUES ('friday.1.2.1.2', 2, '{"n":2,"ms":0,"type":"moved","seat":0,"move":"9","state":".....#...x.."}');
INSERT INTO public.match_events VALUES ('friday.1.2.1.2', 3, '{"n":3,"ms":0,"type":"moved","seat":1,"move":"4","state":"....o#...x.."}');
INSERT INTO public.match_events VALUES ('friday.1.2.1.2', 4, '{"n":4,"ms":0,"type":"moved","seat":0,"move":"10","state":"....o#...xx."}');
INSERT INTO public.match_events VALUES ('friday.1.2.1.2', 5, '{"n":5,"ms":0,"type":"moved","seat":1,"move":"6","state":"....o#o..xx."}');
INSERT INTO public.match_events VALUES ('friday.1.2.1.2', 6, '{"n":6,"ms":0,"type":"moved","seat":0,"move":"0","state":"x...o#o..xx."}');
INSERT INTO public.match_events VALUES ('friday.1.2.1.2', 7, '{"n":7,"ms":0,"type":"moved","seat":1,"move":"7","state":"x...o#oo.xx."}');
INSERT INTO public.match_events VALUES ('friday.1.2.1.2', 8, '{"n":8,"ms":0,"type":"ended","outcome":{"winner":0,"reason":"losing_line","line":[6,7,4],"places":[1,2],"scores":[1.0,0.0]}}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 1, '{"n":1,"ms":0,"type":"started","game":{"name":"truckin","version":1,"size":[],"definition":{"seed":100968501,"settings":{"board":"BWTruckin","game_type":"timed","real_time":false,"duration":10,"bandit_period":45,"gas_period":225,"alice_stay":23,"seats":8,"bandits":2,"missed_turns":true,"layout":null}}},"seats":[{"name":"peddler 3","kind":"house","move_time":60.0},{"name":"peddler 2","kind":"house","move_time":60.0},{"name":"peddler 1","kind":"house","move_time":60.0}],"seed":109693066696964701916941353362835618514,"opening":0}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 2, '{"n":2,"ms":0,"type":"add_player","seat":0,"truck_type":"MacTruck"}');
INSERT INTO public.match_events VALUES ('fog.1.1.1.1', 7, '{"n":7,"ms":0,"type":"moved","seat":1,"move":"1","state":{"to_move":1,"boards":[".x.....x.",".x.....xo"]},"legal_moves":[],"by_lot":false}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 3, '{"n":3,"ms":0,"type":"move_made","seat":0,"from_stop":0,"to_stop":1,"sign":"Union Hall","requested_stop":null,"reason":null,"system_reason":null,"miss_turns":0,"ticks":0}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 4, '{"n":4,"ms":0,"type":"max_move","seat":0,"max_move":26}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 5, '{"n":5,"ms":0,"type":"add_player","seat":1,"truck_type":"MacTruck"}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 6, '{"n":6,"ms":0,"type":"move_made","seat":1,"from_stop":0,"to_stop":1,"sign":"Union Hall","requested_stop":null,"reason":null,"system_reason":null,"miss_turns":0,"ticks":0}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 7, '{"n":7,"ms":0,"type":"max_move","seat":1,"max_move":30}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 8, '{"n":8,"ms":0,"type":"add_player","seat":2,"truck_type":"MacTruck"}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 9, '{"n":9,"ms":0,"type":"move_made","seat":2,"from_stop":0,"to_stop":2,"sign":"Weigh Here","requested_stop":null,"reason":null,"system_reason":null,"miss_turns":0,"ticks":0}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 10, '{"n":10,"ms":0,"type":"max_move","seat":2,"max_move":9}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 11, '{"n":11,"ms":0,"type":"add_bandit","name":"Bonnie"}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 12, '{"n":12,"ms":0,"type":"add_bandit","name":"Clyde"}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 13, '{"n":13,"ms":0,"type":"start_game","end_time":10}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 14, '{"n":14,"ms":0,"type":"move_made","seat":2,"from_stop":2,"to_stop":11,"sign":"Mary''s Hens","requested_stop":11,"reason":null,"system_reason":null,"miss_turns":0,"ticks":1}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 15, '{"n":15,"ms":0,"type":"max_move","seat":2,"max_move":2}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 16, '{"n":16,"ms":0,"type":"move_made","seat":1,"from_stop":1,"to_stop":2,"sign":"Weigh Here","requested_stop":2,"reason":null,"system_reason":null,"miss_turns":0,"ticks":1}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 17, '{"n":17,"ms":0,"type":"toll","seat":1,"amount":10,"paid":true}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 18, '{"n":18,"ms":0,"type":"max_move","seat":1,"max_move":12}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 19, '{"n":19,"ms":0,"type":"move_made","seat":0,"from_stop":1,"to_stop":2,"sign":"Weigh Here","requested_stop":2,"reason":null,"system_reason":null,"miss_turns":0,"ticks":1}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 20, '{"n":20,"ms":0,"type":"toll","seat":0,"amount":10,"paid":true}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 21, '{"n":21,"ms":0,"type":"max_move","seat":0,"max_move":13}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 22, '{"n":22,"ms":0,"type":"move_made","seat":0,"from_stop":2,"to_stop":14,"sign":"Alice''s","requested_stop":14,"reason":null,"system_reason":null,"miss_turns":0,"ticks":1}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 23, '{"n":23,"ms":0,"type":"max_move","seat":0,"max_move":7}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 24, '{"n":24,"ms":0,"type":"parked_at_alice","seat":0,"time":4}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 25, '{"n":25,"ms":0,"type":"move_made","seat":1,"from_stop":2,"to_stop":14,"sign":"Alice''s","requested_stop":14,"reason":null,"system_reason":null,"miss_turns":0,"ticks":1}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 26, '{"n":26,"ms":0,"type":"max_move","seat":1,"max_move":20}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 27, '{"n":27,"ms":0,"type":"parked_at_alice","seat":1,"time":5}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 28, '{"n":28,"ms":0,"type":"move_made","seat":2,"from_stop":11,"to_stop":13,"sign":"Stop-N-Buy","requested_stop":13,"reason":null,"system_reason":null,"miss_turns":0,"ticks":1}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 29, '{"n":29,"ms":0,"type":"max_move","seat":2,"max_move":27}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 30, '{"n":30,"ms":0,"type":"move_made","seat":2,"from_stop":13,"to_stop":18,"sign":"Alice''s","requested_stop":18,"reason":null,"system_reason":null,"miss_turns":0,"ticks":1}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 31, '{"n":31,"ms":0,"type":"max_move","seat":2,"max_move":21}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 32, '{"n":32,"ms":0,"type":"parked_at_alice","seat":2,"time":7}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 33, '{"n":33,"ms":0,"type":"end_turn","seat":1,"ticks":1,"error":null}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 34, '{"n":34,"ms":0,"type":"end_turn","seat":0,"ticks":1,"error":null}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 35, '{"n":35,"ms":0,"type":"end_turn","seat":0,"ticks":1,"error":null}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 36, '{"n":36,"ms":0,"type":"game_over","time":10,"doubled":[0,1,2],"secret":"109693066696964701916941353362835618514"}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 37, '{"n":37,"ms":0,"type":"ended","outcome":{"winner":2,"reason":"cash","line":[],"places":[2,2,1],"scores":[19980.0,19980.0,20000.0]}}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 1, '{"n":1,"ms":0,"type":"started","game":{"name":"truckin","version":1,"size":[],"definition":{"seed":373054177,"settings":{"board":"BWTruckin","game_type":"timed","real_time":false,"duration":10,"bandit_period":45,"gas_period":225,"alice_stay":23,"seats":8,"bandits":2,"missed_turns":true,"layout":null}}},"seats":[{"name":"peddler 3","kind":"house","move_time":60.0},{"name":"peddler 2","kind":"house","move_time":60.0},{"name":"peddler 1","kind":"house","move_time":60.0}],"seed":206204551236071811541314770272725761117,"opening":0}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 2, '{"n":2,"ms":0,"type":"add_player","seat":0,"truck_type":"MacTruck"}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 3, '{"n":3,"ms":0,"type":"move_made","seat":0,"from_stop":0,"to_stop":1,"sign":"Union Hall","requested_stop":null,"reason":null,"system_reason":null,"miss_turns":0,"ticks":0}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 4, '{"n":4,"ms":0,"type":"max_move","seat":0,"max_move":18}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 5, '{"n":5,"ms":0,"type":"add_player","seat":1,"truck_type":"MacTruck"}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 6, '{"n":6,"ms":0,"type":"move_made","seat":1,"from_stop":0,"to_stop":1,"sign":"Union Hall","requested_stop":null,"reason":null,"system_reason":null,"miss_turns":0,"ticks":0}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 7, '{"n":7,"ms":0,"type":"max_move","seat":1,"max_move":14}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 8, '{"n":8,"ms":0,"type":"add_player","seat":2,"truck_type":"MacTruck"}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 9, '{"n":9,"ms":0,"type":"move_made","seat":2,"from_stop":0,"to_stop":2,"sign":"City Dump","requested_stop":null,"reason":null,"system_reason":null,"miss_turns":0,"ticks":0}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 10, '{"n":10,"ms":0,"type":"max_move","seat":2,"max_move":1}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 11, '{"n":11,"ms":0,"type":"add_bandit","name":"Bonnie"}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 12, '{"n":12,"ms":0,"type":"add_bandit","name":"Clyde"}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 13, '{"n":13,"ms":0,"type":"start_game","end_time":10}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 14, '{"n":14,"ms":0,"type":"move_made","seat":2,"from_stop":2,"to_stop":3,"sign":"MinaVox U C","requested_stop":3,"reason":null,"system_reason":null,"miss_turns":0,"ticks":1}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 15, '{"n":15,"ms":0,"type":"max_move","seat":2,"max_move":23}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 16, '{"n":16,"ms":0,"type":"move_made","seat":1,"from_stop":1,"to_stop":15,"sign":"EggHead","requested_stop":15,"reason":null,"system_reason":null,"miss_turns":0,"ticks":1}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 17, '{"n":17,"ms":0,"type":"max_move","seat":1,"max_move":10}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 18, '{"n":18,"ms":0,"type":"move_made","seat":0,"from_stop":1,"to_stop":19,"sign":"Mary''s Hens","requested_stop":19,"reason":null,"system_reason":null,"miss_turns":0,"ticks":1}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 19, '{"n":19,"ms":0,"type":"max_move","seat":0,"max_move":10}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 20, '{"n":20,"ms":0,"type":"move_made","seat":0,"from_stop":19,"to_stop":20,"sign":"Alice''s","requested_stop":20,"reason":null,"system_reason":null,"miss_turns":0,"ticks":1}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 21, '{"n":21,"ms":0,"type":"max_move","seat":0,"max_move":19}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 22, '{"n":22,"ms":0,"type":"parked_at_alice","seat":0,"time":4}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 23, '{"n":23,"ms":0,"type":"move_made","seat":1,"from_stop":15,"to_stop":20,"sign":"Alice''s","requested_stop":20,"reason":null,"system_reason":null,"miss_turns":0,"ticks":1}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 24, '{"n":24,"ms":0,"type":"max_move","seat":1,"max_move":21}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 25, '{"n":25,"ms":0,"type":"parked_at_alice","seat":1,"time":5}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 26, '{"n":26,"ms":0,"type":"move_made","seat":2,"from_stop":3,"to_stop":26,"sign":"Muni Dump","requested_stop":26,"reason":null,"system_reason":null,"miss_turns":0,"ticks":1}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 27, '{"n":27,"ms":0,"type":"max_move","seat":2,"max_move":19}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 28, '{"n":28,"ms":0,"type":"move_made","seat":2,"from_stop":26,"to_stop":28,"sign":"Alice''s","requested_stop":28,"reason":null,"system_reason":null,"miss_turns":0,"ticks":1}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 29, '{"n":29,"ms":0,"type":"max_move","seat":2,"max_move":23}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 30, '{"n":30,"ms":0,"type":"parked_at_alice","seat":2,"time":7}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 31, '{"n":31,"ms":0,"type":"end_turn","seat":1,"ticks":1,"error":null}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 32, '{"n":32,"ms":0,"type":"end_turn","seat":0,"ticks":1,"error":null}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 33, '{"n":33,"ms":0,"type":"end_turn","seat":0,"ticks":1,"error":null}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 34, '{"n":34,"ms":0,"type":"game_over","time":10,"doubled":[0,1,2],"secret":"206204551236071811541314770272725761117"}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 35, '{"n":35,"ms":0,"type":"ended","outcome":{"winner":null,"reason":"cash","line":[],"places":[1,1,1],"scores":[20000.0,20000.0,20000.0]}}');
INSERT INTO public.match_events VALUES ('poker.1.1.1.1', 1, '{"n":1,"ms":0,"type":"started","game":{"name":"kuhn","version":1,"size":[],"definition":{"settings":{}}},"seats":[{"name":"random 3","kind":"house","move_time":60.0},{"name":"random 1","kind":"house","move_time":60.0},{"name":"random 2","kind":"house","move_time":60.0}],"seed":178248564952329793230893908350544129187,"opening":0}');
INSERT INTO public.match_events VALUES ('poker.1.1.1.1', 2, '{"n":2,"ms":0,"type":"set_up","state":{"to_move":"chance","cards":[],"calls":[]},"legal_moves":[]}');
INSERT INTO public.match_events VALUES ('poker.1.1.1.1', 3, '{"n":3,"ms":0,"type":"drawn","move":"K","state":{"to_move":"chance","cards":["K"],"calls":[]},"legal_moves":[]}');
INSERT INTO public.match_events VALUES ('poker.1.1.1.1', 4, '{"n":4,"ms":0,"type":"drawn","move":"Q","state":{"to_move":"chance","cards":["K","Q"],"calls":[]},"legal_moves":[]}');
INSERT INTO public.match_events VALUES ('poker.1.1.1.1', 5, '{"n":5,"ms":0,"type":"drawn","move":"J","state":{"to_move":0,"cards":["K","Q","J"],"calls":[]},"legal_moves":[]}');
INSERT INTO public.match_events VALUES ('poker.1.1.1.1', 6, '{"n":6,"ms":0,"type":"moved","seat":0,"move":"pass","state":{"to_move":1,"cards":["K","Q","J"],"calls":["pass"]},"legal_moves":[],"by_lot":false}');
INSERT INTO public.match_events VALUES ('poker.1.1.1.1', 7, '{"n":7,"ms":0,"type":"moved","seat":1,"move":"pass","state":{"to_move":2,"cards":["K","Q","J"],"calls":["pass","pass"]},"legal_moves":[],"by_lot":false}');
INSERT INTO public.match_events VALUES ('poker.1.1.1.1', 8, '{"n":8,"ms":0,"type":"moved","seat":2,"move":"pass","state":{"to_move":null,"cards":["K","Q","J"],"calls":["pass","pass","pass"]},"legal_moves":[],"by_lot":false}');
INSERT INTO public.match_events VALUES ('poker.1.1.1.1', 9, '{"n":9,"ms":0,"type":"ended","outcome":{"winner":0,"reason":"pot","line":[],"places":[1,2,2],"scores":[2.0,-1.0,-1.0]}}');
INSERT INTO public.match_events VALUES ('poker.1.2.1.1', 1, '{"n":1,"ms":0,"type":"started","game":{"name":"kuhn","version":1,"size":[],"definition":{"settings":{}}},"seats":[{"name":"random 2","kind":"house","move_time":60.0},{"name":"random 3","kind":"house","move_time":60.0},{"name":"random 1","kind":"house","move_time":60.0}],"seed":27617850911687928987837650498270310585,"opening":0}');
INSERT INTO public.match_events VALUES ('poker.1.2.1.1', 2, '{"n":2,"ms":0,"type":"set_up","state":{"to_move":"chance","cards":[],"calls":[]},"legal_moves":[]}');
INSERT INTO public.match_events VALUES ('poker.1.2.1.1', 3, '{"n":3,"ms":0,"type":"drawn","move":"A","state":{"to_move":"chance","cards":["A"],"calls":[]},"legal_moves":[]}');
INSERT INTO public.match_events VALUES ('poker.1.2.1.1', 4, '{"n":4,"ms":0,"type":"drawn","move":"K","state":{"to_move":"chance","cards":["A","K"],"calls":[]},"legal_moves":[]}');
INSERT INTO public.match_events VALUES ('poker.1.2.1.1', 5, '{"n":5,"ms":0,"type":"drawn","move":"J","state":{"to_move":0,"cards":["A","K","J"],"calls":[]},"legal_moves":[]}');
INSERT INTO public.match_events VALUES ('poker.1.2.1.1', 6, '{"n":6,"ms":0,"type":"moved","seat":0,"move":"pass","state":{"to_move":1,"cards":["A","K","J"],"calls":["pass"]},"legal_moves":[],"by_lot":false}');
INSERT INTO public.match_events VALUES ('poker.1.2.1.1', 7, '{"n":7,"ms":0,"type":"moved","seat":1,"move":"pass","state":{"to_move":2,"cards":["A","K","J"],"calls":["pass","pass"]},"legal_moves":[],"by_lot":false}');
INSERT INTO public.match_events VALUES ('poker.1.2.1.1', 8, '{"n":8,"ms":0,"type":"moved","seat":2,"move":"bet","state":{"to_move":0,"cards":["A","K","J"],"calls":["pass","pass","bet"]},"legal_moves":[],"by_lot":false}');
INSERT INTO public.match_events VALUES ('poker.1.2.1.1', 9, '{"n":9,"ms":0,"type":"moved","seat":0,"move":"pass","state":{"to_move":1,"cards":["A","K","J"],"calls":["pass","pass","bet","pass"]},"legal_moves":[],"by_lot":false}');
INSERT INTO public.match_events VALUES ('poker.1.2.1.1', 10, '{"n":10,"ms":0,"type":"moved","seat":1,"move":"pass","state":{"to_move":null,"cards":["A","K","J"],"calls":["pass","pass","bet","pass","pass"]},"legal_moves":[],"by_lot":false}');
INSERT INTO public.match_events VALUES ('poker.1.2.1.1', 11, '{"n":11,"ms":0,"type":"ended","outcome":{"winner":2,"reason":"pot","line":[],"places":[2,2,1],"scores":[-1.0,-1.0,2.0]}}');
INSERT INTO public.match_events VALUES ('fog.1.1.1.1', 1, '{"n":1,"ms":0,"type":"started","game":{"name":"phantom","version":1,"size":[],"definition":{"settings":{}}},"seats":[{"name":"random 3","kind":"house","move_time":60.0},{"name":"random 1","kind":"house","move_time":60.0}],"seed":29271954513371204418133067373618777676,"opening":0}');
INSERT INTO public.match_events VALUES ('fog.1.1.1.1', 2, '{"n":2,"ms":0,"type":"set_up","state":{"to_move":0,"boards":[".........","........."]},"legal_moves":[]}');
INSERT INTO public.match_events VALUES ('fog.1.1.1.1', 3, '{"n":3,"ms":0,"type":"moved","seat":0,"move":"1","state":{"to_move":1,"boards":[".x.......","........."]},"legal_moves":[],"by_lot":false}');
INSERT INTO public.match_events VALUES ('fog.1.1.1.1', 4, '{"n":4,"ms":0,"type":"moved","seat":1,"move":"8","state":{"to_move":0,"boards":[".x.......","........o"]},"legal_moves":[],"by_lot":false}');
INSERT INTO public.match_events VALUES ('fog.1.1.1.1', 5, '{"n":5,"ms":0,"type":"moved","seat":0,"move":"7","state":{"to_move":1,"boards":[".x.....x.","........o"]},"legal_moves":[],"by_lot":false}');
INSERT INTO public.match_events VALUES ('fog.1.1.1.1', 6, '{"n":6,"ms":0,"type":"moved","seat":1,"move":"7","state":{"to_move":1,"boards":[".x.....x.",".......xo"]},"legal_moves":[],"by_lot":false}');
INSERT INTO public.match_events VALUES ('fog.1.1.1.1', 8, '{"n":8,"ms":0,"type":"moved","seat":1,"move":"5","state":{"to_move":0,"boards":[".x.....x.",".x...o.xo"]},"legal_moves":[],"by_lot":false}');
INSERT INTO public.match_events VALUES ('fog.1.1.1.1', 9, '{"n":9,"ms":0,"type":"moved","seat":0,"move":"5","state":{"to_move":0,"boards":[".x...o.x.",".x...o.xo"]},"legal_moves":[],"by_lot":false}');
INSERT INTO public.match_events VALUES ('fog.1.1.1.1', 10, '{"n":10,"ms":0,"type":"moved","seat":0,"move":"2","state":{"to_move":1,"boards":[".xx..o.x.",".x...o.xo"]},"legal_moves":[],"by_lot":false}');
INSERT INTO public.match_events VALUES ('fog.1.1.1.1', 11, '{"n":11,"ms":0,"type":"moved","seat":1,"move":"3","state":{"to_move":0,"boards":[".xx..o.x.",".x.o.o.xo"]},"legal_moves":[],"by_lot":false}');
INSERT INTO public.match_events VALUES ('fog.1.1.1.1', 12, '{"n":12,"ms":0,"type":"moved","seat":0,"move":"6","state":{"to_move":1,"boards":[".xx..oxx.",".x.o.o.xo"]},"legal_moves":[],"by_lot":false}');
INSERT INTO public.match_events VALUES ('fog.1.1.1.1', 13, '{"n":13,"ms":0,"type":"moved","seat":1,"move":"4","state":{"to_move":null,"boards":[".xx..oxx.",".x.ooo.xo"]},"legal_moves":[],"by_lot":false}');
INSERT INTO public.match_events VALUES ('fog.1.1.1.1', 14, '{"n":14,"ms":0,"type":"ended","outcome":{"winner":1,"reason":"line","line":[3,4,5],"places":[2,1],"scores":[0.0,1.0]}}');
INSERT INTO public.match_events VALUES ('fog.1.1.1.2', 1, '{"n":1,"ms":0,"type":"started","game":{"name":"phantom","version":1,"size":[],"definition":{"settings":{}}},"seats":[{"name":"random 1","kind":"house","move_time":60.0},{"name":"random 3","kind":"house","move_time":60.0}],"seed":326846516640628042380276119919287434082,"opening":0}');
INSERT INTO public.match_events VALUES ('fog.1.1.1.2', 2, '{"n":2,"ms":0,"type":"set_up","state":{"to_move":0,"boards":[".........","........."]},"legal_moves":[]}');
INSERT INTO public.match_events VALUES ('fog.1.1.1.2', 3, '{"n":3,"ms":0,"type":"moved","seat":0,"move":"5","state":{"to_move":1,"boards":[".....x...","........."]},"legal_moves":[],"by_lot":false}');
INSERT INTO public.match_events VALUES ('fog.1.1.1.2', 4, '{"n":4,"ms":0,"type":"moved","seat":1,"move":"5","state":{"to_move":1,"boards":[".....x...",".....x..."]},"legal_moves":[],"by_lot":false}');
INSERT INTO public.match_events VALUES ('fog.1.1.1.2', 5, '{"n":5,"ms":0,"type":"moved","seat":1,"move":"3","state":{"to_move":0,"boards":[".....x...","...o.x..."]},"legal_moves":[],"by_lot":false}');
INSERT INTO public.match_events VALUES ('fog.1.1.1.2', 6, '{"n":6,"ms":0,"type":"moved","seat":0,"move":"4","state":{"to_move":1,"boards":["....xx...","...o.x..."]},"legal_moves":[],"by_lot":false}');
INSERT INTO public.match_events VALUES ('fog.1.1.1.2', 7, '{"n":7,"ms":0,"type":"moved","seat":1,"move":"1","state":{"to_move":0,"boards":["....xx...",".o.o.x..."]},"legal_moves":[],"by_lot":false}');
INSERT INTO public.match_events VALUES ('fog.1.1.1.2', 8, '{"n":8,"ms":0,"type":"moved","seat":0,"move":"6","state":{"to_move":1,"boards":["....xxx..",".o.o.x..."]},"legal_moves":[],"by_lot":false}');
INSERT INTO public.match_events VALUES ('fog.1.1.1.2', 9, '{"n":9,"ms":0,"type":"moved","seat":1,"move":"4","state":{"to_move":1,"boards":["....xxx..",".o.oxx..."]},"legal_moves":[],"by_lot":false}');
INSERT INTO public.match_events VALUES ('fog.1.1.1.2', 10, '{"n":10,"ms":0,"type":"moved","seat":1,"move":"6","state":{"to_move":1,"boards":["....xxx..",".o.oxxx.."]},"legal_moves":[],"by_lot":false}');
INSERT INTO public.match_events VALUES ('fog.1.1.1.2', 11, '{"n":11,"ms":0,"type":"moved","seat":1,"move":"2","state":{"to_move":0,"boards":["....xxx..",".oooxxx.."]},"legal_moves":[],"by_lot":false}');
INSERT INTO public.match_events VALUES ('fog.1.1.1.2', 12, '{"n":12,"ms":0,"type":"moved","seat":0,"move":"2","state":{"to_move":0,"boards":["..o.xxx..",".oooxxx.."]},"legal_moves":[],"by_lot":false}');
INSERT INTO public.match_events VALUES ('fog.1.1.1.2', 13, '{"n":13,"ms":0,"type":"moved","seat":0,"move":"8","state":{"to_move":1,"boards":["..o.xxx.x",".oooxxx.."]},"legal_moves":[],"by_lot":false}');
INSERT INTO public.match_events VALUES ('fog.1.1.1.2', 14, '{"n":14,"ms":0,"type":"moved","seat":1,"move":"0","state":{"to_move":null,"boards":["..o.xxx.x","ooooxxx.."]},"legal_moves":[],"by_lot":false}');
INSERT INTO public.match_events VALUES ('fog.1.1.1.2', 15, '{"n":15,"ms":0,"type":"ended","outcome":{"winner":1,"reason":"line","line":[0,1,2],"places":[2,1],"scores":[0.0,1.0]}}');
INSERT INTO public.match_events VALUES ('strict.1.1.1.1', 1, '{"n":1,"ms":0,"type":"started","game":{"name":"classic","version":1,"size":[3,3],"definition":{"format":1,"title":"Classic"}},"seats":[{"name":"Player 4","kind":"person","move_time":60.0},{"name":"Player 1","kind":"person","move_time":60.0}],"seed":null,"opening":0}');
INSERT INTO public.match_events VALUES ('strict.1.1.2.1', 1, '{"n":1,"ms":0,"type":"started","game":{"name":"classic","version":1,"size":[3,3],"definition":{"format":1,"title":"Classic"}},"seats":[{"name":"Player 2","kind":"person","move_time":60.0},{"name":"Player 0","kind":"person","move_time":60.0}],"seed":null,"opening":0}');
INSERT INTO public.match_events VALUES ('strict.1.1.1.1', 2, '{"n":2,"ms":0,"type":"paused"}');
INSERT INTO public.match_events VALUES ('strict.1.1.2.1', 2, '{"n":2,"ms":0,"type":"paused"}');
INSERT INTO public.match_events VALUES ('strict.1.1.1.1', 3, '{"n":3,"ms":0,"type":"resumed","paused_ms":0}');
INSERT INTO public.match_events VALUES ('strict.1.1.2.1', 3, '{"n":3,"ms":0,"type":"resumed","paused_ms":0}');
INSERT INTO public.match_events VALUES ('strict.1.1.1.1', 4, '{"n":4,"ms":0,"type":"forfeited","seat":0,"reason":"kicked","detail":"","move":null}');
INSERT INTO public.match_events VALUES ('strict.1.1.1.1', 5, '{"n":5,"ms":0,"type":"ended","outcome":{"winner":1,"reason":"kicked","line":[],"places":[2,1],"scores":[0.0,1.0]}}');
INSERT INTO public.match_events VALUES ('strict.1.1.2.1', 4, '{"n":4,"ms":0,"type":"ended","outcome":{"winner":null,"reason":"cancelled","line":[],"places":[1,1],"scores":[0.0,0.0]}}');
INSERT INTO public.match_events VALUES ('cup.1.1.1.1', 1, '{"n":1,"ms":0,"type":"started","game":{"name":"classic","version":1,"size":[3,3],"definition":{"format":1,"title":"Classic"}},"seats":[{"name":"Bob","kind":"bot","move_time":5.0},{"name":"Ada","kind":"bot","move_time":5.0}],"seed":null,"opening":0}');
INSERT INTO public.match_events VALUES ('cup.1.1.1.1', 2, '{"n":2,"ms":0,"type":"moved","seat":0,"move":"0","state":"x........"}');
INSERT INTO public.match_events VALUES ('cup.1.1.1.1', 3, '{"n":3,"ms":0,"type":"moved","seat":1,"move":"3","state":"x..o....."}');
INSERT INTO public.match_events VALUES ('cup.1.1.1.1', 4, '{"n":4,"ms":0,"type":"moved","seat":0,"move":"1","state":"xx.o....."}');
INSERT INTO public.match_events VALUES ('cup.1.1.1.1', 5, '{"n":5,"ms":0,"type":"moved","seat":1,"move":"4","state":"xx.oo...."}');
INSERT INTO public.match_events VALUES ('ef6fb6e7a009', 1, '{"n":1,"ms":0,"type":"started","game":{"name":"truckin","version":1,"size":[],"definition":{"seed":374019716,"settings":{"board":"BWTruckin","game_type":"timed","real_time":false,"duration":10,"bandit_period":30,"gas_period":150,"alice_stay":15,"seats":8,"bandits":2,"missed_turns":true,"layout":null}}},"seats":[{"name":"Cy","kind":"bot","move_time":5.0},{"name":"peddler","kind":"house","move_time":60.0}],"seed":242470239315905906790092097709519996970,"opening":0}');
INSERT INTO public.match_events VALUES ('20d1a6e50bd5', 1, '{"n":1,"ms":0,"type":"started","game":{"name":"goofspiel","version":1,"size":[],"definition":{"settings":{"cards":13}}},"seats":[{"name":"Fay","kind":"bot","move_time":5.0},{"name":"Gil","kind":"bot","move_time":5.0}],"seed":261456600716555698677728072672476493597,"opening":0}');
INSERT INTO public.match_events VALUES ('20d1a6e50bd5', 2, '{"n":2,"ms":0,"type":"set_up","state":{"to_move":"chance","hands":[[1,2,3,4,5,6,7,8,9,10,11,12,13],[1,2,3,4,5,6,7,8,9,10,11,12,13]],"points":[0,0],"prizes":[1,2,3,4,5,6,7,8,9,10,11,12,13],"prize":0,"bids":[]},"legal_moves":[]}');
INSERT INTO public.match_events VALUES ('20d1a6e50bd5', 3, '{"n":3,"ms":0,"type":"drawn","move":"2","state":{"to_move":[0,1],"hands":[[1,2,3,4,5,6,7,8,9,10,11,12,13],[1,2,3,4,5,6,7,8,9,10,11,12,13]],"points":[0,0],"prizes":[1,3,4,5,6,7,8,9,10,11,12,13],"prize":2,"bids":[]},"legal_moves":[]}');
INSERT INTO public.match_events VALUES ('20d1a6e50bd5', 4, '{"n":4,"ms":0,"type":"sealed","seat":0,"move":"3","by_lot":false}');


--
-- Data for Name: matches; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.matches VALUES ('friday.1.1.1.1', 'keep-away', 'friday', NULL, 'null', true, 0, 'line', 1798710191.482423);
INSERT INTO public.matches VALUES ('friday.1.1.1.2', 'keep-away', 'friday', NULL, 'null', true, 1, 'line', 1798710191.5431175);
INSERT INTO public.matches VALUES ('friday.1.2.1.1', 'every-key', 'friday', NULL, 'null', true, 1, 'losing_line', 1798710191.5831988);
INSERT INTO public.matches VALUES ('friday.1.2.1.2', 'every-key', 'friday', NULL, 'null', true, 0, 'losing_line', 1798710191.650357);
INSERT INTO public.matches VALUES ('convoy.1.1.1.1', 'truckin', 'convoy', NULL, 'null', true, 2, 'cash', 1798710191.854451);
INSERT INTO public.matches VALUES ('convoy.1.2.1.1', 'truckin', 'convoy', NULL, 'null', true, NULL, 'cash', 1798710191.9484308);
INSERT INTO public.matches VALUES ('poker.1.1.1.1', 'kuhn', 'poker', NULL, 'null', true, 0, 'pot', 1798710192.0287538);
INSERT INTO public.matches VALUES ('poker.1.2.1.1', 'kuhn', 'poker', NULL, 'null', true, 2, 'pot', 1798710192.0639834);
INSERT INTO public.matches VALUES ('fog.1.1.1.1', 'phantom', 'fog', NULL, 'null', true, 1, 'line', 1798710192.2364225);
INSERT INTO public.matches VALUES ('fog.1.1.1.2', 'phantom', 'fog', NULL, 'null', true, 1, 'line', 1798710192.3177552);
INSERT INTO public.matches VALUES ('strict.1.1.1.1', 'classic', 'strict', NULL, 'null', true, 1, 'kicked', 1798710227.004849);
INSERT INTO public.matches VALUES ('strict.1.1.2.1', 'classic', 'strict', NULL, 'null', true, NULL, 'cancelled', 1798710227.004849);
INSERT INTO public.matches VALUES ('cup.1.1.1.1', 'classic', 'cup', NULL, 'null', false, NULL, NULL, 1798710227.2835665);
INSERT INTO public.matches VALUES ('ef6fb6e7a009', 'truckin', NULL, 'yard', '{"creator":"guest:224f9d61b77fe9a99badc89d","choices":{"duration":10},"pace_seconds":0.0}', false, NULL, NULL, 1798710227.5101256);
INSERT INTO public.matches VALUES ('20d1a6e50bd5', 'goofspiel', NULL, 'bids', 'null', false, NULL, NULL, 1798710227.643434);


--
-- Data for Name: nodes; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: participants; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.participants VALUES ('unit', 2, true, NULL, 4105209599, NULL, NULL, NULL);
INSERT INTO public.participants VALUES ('unit', 4, true, 2, NULL, 2, NULL, false);
INSERT INTO public.participants VALUES ('unit', 5, true, 4, NULL, 4, NULL, false);
INSERT INTO public.participants VALUES ('cards', 4, false, 6, NULL, 6, NULL, false);
INSERT INTO public.participants VALUES ('cards', 5, false, 7, NULL, 7, NULL, false);


--
-- Data for Name: ratings; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.ratings VALUES (1, 1500, 1175.1918449326538, 1824.808155067346, 40, 0, '[[1000.0,1500,1175,1825]]');
INSERT INTO public.ratings VALUES (2, 1500, 1175.1918449326538, 1824.8081550673462, 26, 0, '[[1000.0,1500,893,2107]]');
INSERT INTO public.ratings VALUES (4, 1500, 1175.191844932654, 1824.8081550673462, 26, 0, '[[1000.0,1500,893,2107]]');
INSERT INTO public.ratings VALUES (5, 1455.7949095761585, 1326.3688722765833, 1575.8748138736312, 40, 0, '[[1000.0,1491,1004,1897]]');
INSERT INTO public.ratings VALUES (6, 1563.6687715401906, 1438.5265037925374, 1697.6182042305222, 26, 0, '[[1000.0,1509,913,2132]]');
INSERT INTO public.ratings VALUES (7, 2335.6356040520877, 1897.7281935300566, 3300.387016965181, 26, 0, '[[1000.0,1979,1311,3316]]');


--
-- Data for Name: rooms; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.rooms VALUES ('yard', '{"choices":{"duration":10},"world":null,"seed":374019716,"reused":false,"creator":"guest:224f9d61b77fe9a99badc89d","pace_seconds":0.0,"match":"ef6fb6e7a009","game":"truckin","house":[{"identity":"house:peddler","name":"peddler","kind":"house","house_bot":"peddler"}]}');


--
-- Data for Name: run_events; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.run_events VALUES ('friday', 1, 1, '{"type":"drawn","seed":105615026962284,"date":"2026-12-31","settings":{"preset":"club","variations":["every-key","keep-away"],"min_tables":1,"max_players":4096,"odd_player":"bye","bye_points":1.0,"dead_end":"rematch","rounds":2,"games_per_round":2,"opening_moves":0,"when_gone":"forfeit_round","late_arrival":"next_round","server_failure":"resume","person_seconds":60.0,"bot_seconds":5.0,"grace_seconds":30.0,"no_show_seconds":10.0,"pace_seconds":0.0,"break_seconds":0.0,"heat_size":4,"advice":true,"game_settings":{}},"games":[{"name":"every-key","version":1,"size":[4,3],"definition":{"format":1,"title":"Every key","rules":"Three in a line lose.","size":[4,3],"wrap":true,"blocked":[5],"extra_lines":[[0,3,8,11]],"on_line":"mover-loses","on_no_move":"stuck-loses","marks":3,"then":"slide","steps":"lines","max_moves":20}},{"name":"keep-away","version":1,"size":[4,4],"definition":null}],"entrants":[{"identity":"house:random 1","name":"random 1","kind":"house","house_bot":"random"},{"identity":"house:random 2","name":"random 2","kind":"house","house_bot":"random"},{"identity":"house:random 3","name":"random 3","kind":"house","house_bot":"random"}],"not_selected":null,"rounds":2,"heat_game":null}');
INSERT INTO public.run_events VALUES ('friday', 1, 2, '{"type":"paired","tables":[{"first":3,"second":2,"variation":"keep-away","opening":[]}],"bye":1}');
INSERT INTO public.run_events VALUES ('friday', 1, 3, '{"type":"begun"}');
INSERT INTO public.run_events VALUES ('friday', 1, 4, '{"type":"game_ended","table":1,"winner":3,"reason":"line","moves":["13","11","8","6","12","15","7","14","5","3","4"],"movers":[2,3],"absent":[]}');
INSERT INTO public.run_events VALUES ('friday', 1, 5, '{"type":"game_ended","table":1,"winner":3,"reason":"line","moves":["1","4","10","0","12","11","9","6","3","8"],"movers":[2,3],"absent":[]}');
INSERT INTO public.run_events VALUES ('friday', 1, 6, '{"type":"paired","tables":[{"first":1,"second":3,"variation":"every-key","opening":[]}],"bye":2}');
INSERT INTO public.run_events VALUES ('friday', 1, 7, '{"type":"game_ended","table":1,"winner":3,"reason":"losing_line","moves":["1","7","10","3","0","8","10>9","3>4","1>10","8>1","10>6"],"movers":[1,3],"absent":[]}');
INSERT INTO public.run_events VALUES ('friday', 1, 8, '{"type":"game_ended","table":1,"winner":3,"reason":"losing_line","moves":["9","4","10","6","0","7"],"movers":[1,3],"absent":[]}');
INSERT INTO public.run_events VALUES ('friday', 1, 9, '{"type":"closed","cancelled":false,"note":""}');
INSERT INTO public.run_events VALUES ('friday', 1, 10, '{"type":"corrected","round":1,"table":1,"result":"draw"}');
INSERT INTO public.run_events VALUES ('convoy', 1, 1, '{"type":"drawn","seed":23596022384896,"date":"2026-12-31","settings":{"preset":"truckin","variations":["truckin"],"min_tables":1,"max_players":4096,"odd_player":"bye","bye_points":1.0,"dead_end":"rematch","rounds":1,"games_per_round":1,"opening_moves":0,"when_gone":"forfeit_round","late_arrival":"next_round","server_failure":"resume","person_seconds":60.0,"bot_seconds":5.0,"grace_seconds":30.0,"no_show_seconds":10.0,"pace_seconds":0.0,"break_seconds":0.0,"heat_size":4,"advice":true,"game_settings":{"duration":10}},"games":[{"name":"truckin","version":1,"size":[],"definition":{"settings":{"duration":10}}}],"entrants":[{"identity":"house:peddler 1","name":"peddler 1","kind":"house","house_bot":"peddler"},{"identity":"house:peddler 2","name":"peddler 2","kind":"house","house_bot":"peddler"},{"identity":"house:peddler 3","name":"peddler 3","kind":"house","house_bot":"peddler"}],"not_selected":null,"rounds":2,"heat_game":{"fewest_seats":1,"most_seats":24,"score_name":"cash","score_unit":"$"}}');
INSERT INTO public.run_events VALUES ('convoy', 1, 2, '{"type":"dealt","heats":[[3,2,1]],"seed":100968501}');
INSERT INTO public.run_events VALUES ('convoy', 1, 3, '{"type":"begun"}');
INSERT INTO public.run_events VALUES ('convoy', 1, 4, '{"type":"heat_ended","table":1,"cash":[19980,19980,20000],"places":[2,2,1]}');
INSERT INTO public.run_events VALUES ('convoy', 1, 5, '{"type":"dealt","heats":[[3,2,1]],"seed":373054177}');
INSERT INTO public.run_events VALUES ('convoy', 1, 6, '{"type":"heat_ended","table":1,"cash":[20000,20000,20000],"places":[1,1,1]}');
INSERT INTO public.run_events VALUES ('convoy', 1, 7, '{"type":"closed","cancelled":false,"note":""}');
INSERT INTO public.run_events VALUES ('poker', 1, 1, '{"type":"drawn","seed":81933230104683,"date":"2026-12-31","settings":{"preset":"heats","variations":["kuhn"],"min_tables":1,"max_players":4096,"odd_player":"bye","bye_points":1.0,"dead_end":"rematch","rounds":1,"games_per_round":1,"opening_moves":0,"when_gone":"forfeit_round","late_arrival":"next_round","server_failure":"resume","person_seconds":60.0,"bot_seconds":5.0,"grace_seconds":30.0,"no_show_seconds":10.0,"pace_seconds":0.0,"break_seconds":0.0,"heat_size":3,"advice":true,"game_settings":{}},"games":[{"name":"kuhn","version":1,"size":[],"definition":{"settings":{}}}],"entrants":[{"identity":"house:random 1","name":"random 1","kind":"house","house_bot":"random"},{"identity":"house:random 2","name":"random 2","kind":"house","house_bot":"random"},{"identity":"house:random 3","name":"random 3","kind":"house","house_bot":"random"}],"not_selected":null,"rounds":2,"heat_game":{"fewest_seats":2,"most_seats":4,"score_name":"chips","score_unit":""}}');
INSERT INTO public.run_events VALUES ('poker', 1, 2, '{"type":"dealt","heats":[[3,1,2]],"seed":352495386}');
INSERT INTO public.run_events VALUES ('poker', 1, 3, '{"type":"begun"}');
INSERT INTO public.run_events VALUES ('poker', 1, 4, '{"type":"heat_ended","table":1,"cash":[2,-1,-1],"places":[1,2,2]}');
INSERT INTO public.run_events VALUES ('poker', 1, 5, '{"type":"dealt","heats":[[2,3,1]],"seed":688920052}');
INSERT INTO public.run_events VALUES ('poker', 1, 6, '{"type":"heat_ended","table":1,"cash":[-1,-1,2],"places":[2,2,1]}');
INSERT INTO public.run_events VALUES ('poker', 1, 7, '{"type":"closed","cancelled":false,"note":""}');
INSERT INTO public.run_events VALUES ('fog', 1, 1, '{"type":"drawn","seed":176636804432400,"date":"2026-12-31","settings":{"preset":"club","variations":["phantom"],"min_tables":1,"max_players":4096,"odd_player":"bye","bye_points":0.5,"dead_end":"rematch","rounds":1,"games_per_round":2,"opening_moves":0,"when_gone":"forfeit_round","late_arrival":"next_round","server_failure":"resume","person_seconds":60.0,"bot_seconds":5.0,"grace_seconds":30.0,"no_show_seconds":10.0,"pace_seconds":0.0,"break_seconds":0.0,"heat_size":4,"advice":true,"game_settings":{}},"games":[{"name":"phantom","version":1,"size":[],"definition":{"settings":{}}}],"entrants":[{"identity":"house:random 1","name":"random 1","kind":"house","house_bot":"random"},{"identity":"house:random 2","name":"random 2","kind":"house","house_bot":"random"},{"identity":"house:random 3","name":"random 3","kind":"house","house_bot":"random"}],"not_selected":null,"rounds":1,"heat_game":null}');
INSERT INTO public.run_events VALUES ('fog', 1, 2, '{"type":"paired","tables":[{"first":3,"second":1,"variation":"phantom","opening":[]}],"bye":2}');
INSERT INTO public.run_events VALUES ('fog', 1, 3, '{"type":"begun"}');
INSERT INTO public.run_events VALUES ('fog', 1, 4, '{"type":"game_ended","table":1,"winner":1,"reason":"line","moves":["1","8","7","7","1","5","5","2","3","6","4"],"movers":[1,3],"absent":[]}');
INSERT INTO public.run_events VALUES ('fog', 1, 5, '{"type":"game_ended","table":1,"winner":3,"reason":"line","moves":["5","5","3","4","1","6","4","6","2","2","8","0"],"movers":[1,3],"absent":[]}');
INSERT INTO public.run_events VALUES ('fog', 1, 6, '{"type":"closed","cancelled":false,"note":""}');
INSERT INTO public.run_events VALUES ('strict', 1, 1, '{"type":"drawn","seed":217971317275834,"date":"2026-12-31","settings":{"preset":"t4","variations":["classic"],"min_tables":1,"max_players":64,"odd_player":"not_selected","bye_points":1.0,"dead_end":"rematch","rounds":2,"games_per_round":1,"opening_moves":0,"when_gone":"forfeit_run","late_arrival":"next_run","server_failure":"cancel","person_seconds":60.0,"bot_seconds":5.0,"grace_seconds":30.0,"no_show_seconds":10.0,"pace_seconds":0.0,"break_seconds":0.0,"heat_size":4,"advice":true,"game_settings":{}},"games":[{"name":"classic","version":1,"size":[3,3],"definition":{"format":1,"title":"Classic"}}],"entrants":[{"identity":"account:6","name":"Player 0","kind":"person","house_bot":null},{"identity":"account:7","name":"Player 1","kind":"person","house_bot":null},{"identity":"account:8","name":"Player 2","kind":"person","house_bot":null},{"identity":"account:10","name":"Player 4","kind":"person","house_bot":null}],"not_selected":{"identity":"account:9","name":"Player 3","kind":"person","house_bot":null},"rounds":2,"heat_game":null}');
INSERT INTO public.run_events VALUES ('strict', 1, 2, '{"type":"paired","tables":[{"first":4,"second":2,"variation":"classic","opening":[]},{"first":3,"second":1,"variation":"classic","opening":[]}],"bye":null}');
INSERT INTO public.run_events VALUES ('strict', 1, 3, '{"type":"begun"}');
INSERT INTO public.run_events VALUES ('strict', 1, 4, '{"type":"held","paused":true}');
INSERT INTO public.run_events VALUES ('strict', 1, 5, '{"type":"held","paused":false}');
INSERT INTO public.run_events VALUES ('strict', 1, 6, '{"type":"left","player":4,"reason":"kicked"}');
INSERT INTO public.run_events VALUES ('strict', 1, 7, '{"type":"game_ended","table":1,"winner":2,"reason":"kicked","moves":[],"movers":[],"absent":[]}');
INSERT INTO public.run_events VALUES ('strict', 1, 8, '{"type":"closed","cancelled":true,"note":"The director stopped this run."}');
INSERT INTO public.run_events VALUES ('cup', 1, 1, '{"type":"drawn","seed":270819548284350,"date":"2026-12-31","settings":{"preset":"club","variations":["classic"],"min_tables":1,"max_players":4096,"odd_player":"bye","bye_points":1.0,"dead_end":"rematch","rounds":1,"games_per_round":1,"opening_moves":0,"when_gone":"forfeit_round","late_arrival":"next_round","server_failure":"resume","person_seconds":60.0,"bot_seconds":5.0,"grace_seconds":30.0,"no_show_seconds":10.0,"pace_seconds":0.0,"break_seconds":0.0,"heat_size":4,"advice":true,"game_settings":{}},"games":[{"name":"classic","version":1,"size":[3,3],"definition":{"format":1,"title":"Classic"}}],"entrants":[{"identity":"account:11","name":"Ada","kind":"bot","house_bot":null},{"identity":"account:12","name":"Bob","kind":"bot","house_bot":null}],"not_selected":null,"rounds":1,"heat_game":null}');
INSERT INTO public.run_events VALUES ('cup', 1, 2, '{"type":"paired","tables":[{"first":2,"second":1,"variation":"classic","opening":[]}],"bye":null}');
INSERT INTO public.run_events VALUES ('cup', 1, 3, '{"type":"begun"}');


--
-- Data for Name: seats; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.seats VALUES ('strict.1.1.2.1', 0, 'account:8', 'Player 2', 'person', NULL, true, 1);
INSERT INTO public.seats VALUES ('strict.1.1.2.1', 1, 'account:6', 'Player 0', 'person', NULL, true, 1);
INSERT INTO public.seats VALUES ('friday.1.1.1.1', 0, 'house:random 3', 'random 3', 'house', 'random', true, 1);
INSERT INTO public.seats VALUES ('friday.1.1.1.1', 1, 'house:random 2', 'random 2', 'house', 'random', true, 2);
INSERT INTO public.seats VALUES ('friday.1.1.1.2', 0, 'house:random 2', 'random 2', 'house', 'random', true, 2);
INSERT INTO public.seats VALUES ('friday.1.1.1.2', 1, 'house:random 3', 'random 3', 'house', 'random', true, 1);
INSERT INTO public.seats VALUES ('cup.1.1.1.1', 0, 'account:12', 'Bob', 'bot', NULL, true, NULL);
INSERT INTO public.seats VALUES ('cup.1.1.1.1', 1, 'account:11', 'Ada', 'bot', NULL, true, NULL);
INSERT INTO public.seats VALUES ('friday.1.2.1.1', 0, 'house:random 1', 'random 1', 'house', 'random', true, 2);
INSERT INTO public.seats VALUES ('friday.1.2.1.1', 1, 'house:random 3', 'random 3', 'house', 'random', true, 1);
INSERT INTO public.seats VALUES ('ef6fb6e7a009', 0, 'guest:224f9d61b77fe9a99badc89d', 'Cy', 'bot', NULL, false, NULL);
INSERT INTO public.seats VALUES ('ef6fb6e7a009', 1, 'house:peddler', 'peddler', 'house', 'peddler', false, NULL);
INSERT INTO public.seats VALUES ('friday.1.2.1.2', 0, 'house:random 3', 'random 3', 'house', 'random', true, 1);
INSERT INTO public.seats VALUES ('friday.1.2.1.2', 1, 'house:random 1', 'random 1', 'house', 'random', true, 2);
INSERT INTO public.seats VALUES ('20d1a6e50bd5', 0, 'guest:3055049df5db360cbd3ecd82', 'Fay', 'bot', NULL, true, NULL);
INSERT INTO public.seats VALUES ('convoy.1.1.1.1', 0, 'house:peddler 3', 'peddler 3', 'house', 'peddler', true, 2);
INSERT INTO public.seats VALUES ('convoy.1.1.1.1', 1, 'house:peddler 2', 'peddler 2', 'house', 'peddler', true, 2);
INSERT INTO public.seats VALUES ('convoy.1.1.1.1', 2, 'house:peddler 1', 'peddler 1', 'house', 'peddler', true, 1);
INSERT INTO public.seats VALUES ('20d1a6e50bd5', 1, 'guest:abbf78872f2cb526bfef3c5d', 'Gil', 'bot', NULL, true, NULL);
INSERT INTO public.seats VALUES ('convoy.1.2.1.1', 0, 'house:peddler 3', 'peddler 3', 'house', 'peddler', true, 1);
INSERT INTO public.seats VALUES ('convoy.1.2.1.1', 1, 'house:peddler 2', 'peddler 2', 'house', 'peddler', true, 1);
INSERT INTO public.seats VALUES ('convoy.1.2.1.1', 2, 'house:peddler 1', 'peddler 1', 'house', 'peddler', true, 1);
INSERT INTO public.seats VALUES ('poker.1.1.1.1', 0, 'house:random 3', 'random 3', 'house', 'random', true, 1);
INSERT INTO public.seats VALUES ('poker.1.1.1.1', 1, 'house:random 1', 'random 1', 'house', 'random', true, 2);
INSERT INTO public.seats VALUES ('poker.1.1.1.1', 2, 'house:random 2', 'random 2', 'house', 'random', true, 2);
INSERT INTO public.seats VALUES ('poker.1.2.1.1', 0, 'house:random 2', 'random 2', 'house', 'random', true, 2);
INSERT INTO public.seats VALUES ('poker.1.2.1.1', 1, 'house:random 3', 'random 3', 'house', 'random', true, 2);
INSERT INTO public.seats VALUES ('poker.1.2.1.1', 2, 'house:random 1', 'random 1', 'house', 'random', true, 1);
INSERT INTO public.seats VALUES ('fog.1.1.1.1', 0, 'house:random 3', 'random 3', 'house', 'random', true, 2);
INSERT INTO public.seats VALUES ('fog.1.1.1.1', 1, 'house:random 1', 'random 1', 'house', 'random', true, 1);
INSERT INTO public.seats VALUES ('fog.1.1.1.2', 0, 'house:random 1', 'random 1', 'house', 'random', true, 2);
INSERT INTO public.seats VALUES ('fog.1.1.1.2', 1, 'house:random 3', 'random 3', 'house', 'random', true, 1);
INSERT INTO public.seats VALUES ('strict.1.1.1.1', 0, 'account:10', 'Player 4', 'person', NULL, true, 2);
INSERT INTO public.seats VALUES ('strict.1.1.1.1', 1, 'account:7', 'Player 1', 'person', NULL, true, 1);


--
-- Data for Name: throttles; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.throttles VALUES ('registrations/127.0.0.1', 1798710312.51616);
INSERT INTO public.throttles VALUES ('asking for games and results/account:1', 1798710229.410833);
INSERT INTO public.throttles VALUES ('tries/account:4/127.0.0.1', 1798710232.394552);
INSERT INTO public.throttles VALUES ('setback/account:4/127.0.0.1', 1798710829.402696);
INSERT INTO public.throttles VALUES ('changes/account:4', 1798710230.414973);
INSERT INTO public.throttles VALUES ('asking for games and results/account:4', 1798710229.529536);
INSERT INTO public.throttles VALUES ('orders/guest:224f9d61b77fe9a99badc89d', 1798710230.5095508);
INSERT INTO public.throttles VALUES ('guests'' orders/127.0.0.1', 1798710229.0521853);


--
-- Data for Name: tournaments; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.tournaments VALUES ('friday', 'Friday', '{"preset":"club","variations":["every-key","keep-away"],"min_tables":1,"max_players":4096,"odd_player":"bye","bye_points":1.0,"dead_end":"rematch","rounds":2,"games_per_round":2,"opening_moves":0,"when_gone":"forfeit_round","late_arrival":"next_round","server_failure":"resume","person_seconds":60.0,"bot_seconds":5.0,"grace_seconds":30.0,"no_show_seconds":10.0,"pace_seconds":0.0,"break_seconds":0.0,"heat_size":4,"advice":true,"game_settings":{}}', 1, 'finished', 1798710191.350798, 0, 'friday', ' every-key keep-away ');
INSERT INTO public.tournaments VALUES ('convoy', 'Convoy', '{"preset":"truckin","variations":["truckin"],"min_tables":1,"max_players":4096,"odd_player":"bye","bye_points":1.0,"dead_end":"rematch","rounds":1,"games_per_round":1,"opening_moves":0,"when_gone":"forfeit_round","late_arrival":"next_round","server_failure":"resume","person_seconds":60.0,"bot_seconds":5.0,"grace_seconds":30.0,"no_show_seconds":10.0,"pace_seconds":0.0,"break_seconds":0.0,"heat_size":4,"advice":true,"game_settings":{"duration":10}}', 1, 'finished', 1798710191.747151, 0, 'convoy', ' truckin ');
INSERT INTO public.tournaments VALUES ('poker', 'Poker', '{"preset":"heats","variations":["kuhn"],"min_tables":1,"max_players":4096,"odd_player":"bye","bye_points":1.0,"dead_end":"rematch","rounds":1,"games_per_round":1,"opening_moves":0,"when_gone":"forfeit_round","late_arrival":"next_round","server_failure":"resume","person_seconds":60.0,"bot_seconds":5.0,"grace_seconds":30.0,"no_show_seconds":10.0,"pace_seconds":0.0,"break_seconds":0.0,"heat_size":3,"advice":true,"game_settings":{}}', 1, 'finished', 1798710191.989745, 0, 'poker', ' kuhn ');
INSERT INTO public.tournaments VALUES ('fog', 'Fog', '{"preset":"club","variations":["phantom"],"min_tables":1,"max_players":4096,"odd_player":"bye","bye_points":0.5,"dead_end":"rematch","rounds":1,"games_per_round":2,"opening_moves":0,"when_gone":"forfeit_round","late_arrival":"next_round","server_failure":"resume","person_seconds":60.0,"bot_seconds":5.0,"grace_seconds":30.0,"no_show_seconds":10.0,"pace_seconds":0.0,"break_seconds":0.0,"heat_size":4,"advice":true,"game_settings":{}}', 1, 'finished', 1798710192.1329844, 0, 'fog', ' phantom ');
INSERT INTO public.tournaments VALUES ('unit-final', 'Unit final', '{"preset":"club","variations":["classic"],"min_tables":1,"max_players":4096,"odd_player":"bye","bye_points":1.0,"dead_end":"rematch","rounds":null,"games_per_round":2,"opening_moves":0,"when_gone":"forfeit_round","late_arrival":"next_round","server_failure":"resume","person_seconds":60.0,"bot_seconds":5.0,"grace_seconds":30.0,"no_show_seconds":10.0,"pace_seconds":0.8,"break_seconds":8.0,"heat_size":4,"advice":true,"game_settings":{}}', 0, 'open', 1798710200.5162518, 1, 'unitfinal', ' classic ');
INSERT INTO public.tournaments VALUES ('strict', 'Strict', '{"preset":"t4","variations":["classic"],"min_tables":1,"max_players":64,"odd_player":"not_selected","bye_points":1.0,"dead_end":"rematch","rounds":2,"games_per_round":1,"opening_moves":0,"when_gone":"forfeit_run","late_arrival":"next_run","server_failure":"cancel","person_seconds":60.0,"bot_seconds":5.0,"grace_seconds":30.0,"no_show_seconds":10.0,"pace_seconds":0.0,"break_seconds":0.0,"heat_size":4,"advice":true,"game_settings":{}}', 1, 'cancelled', 1798710226.7559228, 0, 'strict', ' classic ');
INSERT INTO public.tournaments VALUES ('cup', 'Cup', '{"preset":"club","variations":["classic"],"min_tables":1,"max_players":4096,"odd_player":"bye","bye_points":1.0,"dead_end":"rematch","rounds":1,"games_per_round":1,"opening_moves":0,"when_gone":"forfeit_round","late_arrival":"next_round","server_failure":"resume","person_seconds":60.0,"bot_seconds":5.0,"grace_seconds":30.0,"no_show_seconds":10.0,"pace_seconds":0.0,"break_seconds":0.0,"heat_size":4,"advice":true,"game_settings":{}}', 1, 'running', 1798710227.1346412, 2, 'cup', ' classic ');


--
-- Data for Name: variations; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.variations VALUES ('every-key', 'every-key', 'format = 1
title = "Every key"
rules = "Three in a line lose."
size = [4, 3]
wrap = true
blocked = [5]
extra_lines = [[0, 3, 8, 11]]
on_line = "mover-loses"
on_no_move = "stuck-loses"
marks = 3
then = "slide"
steps = "lines"
max_moves = 20
', false, 1798710191.323634);


--
-- Data for Name: version_files; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.version_files VALUES (1, 'teacher.py', '\x0a66726f6d2063726f73737461626c6520696d706f727420506c617965720a0a636c61737320426f7428506c61796572293a0a202020206465662061736b5f6d6f76652873656c662c2073746174652c206c6567616c5f6d6f766573293a0a20202020202020207072696e7428227468696e6b696e6722290a202020202020202072657475726e206c6567616c5f6d6f7665735b305d0a23204d696e650a', false);
INSERT INTO public.version_files VALUES (2, 'bot.py', '\x0a66726f6d2063726f73737461626c6520696d706f727420506c617965720a0a636c61737320426f7428506c61796572293a0a202020206465662061736b5f6d6f76652873656c662c2073746174652c206c6567616c5f6d6f766573293a0a20202020202020207072696e7428227468696e6b696e6722290a202020202020202072657475726e206c6567616c5f6d6f7665735b305d0a', false);
INSERT INTO public.version_files VALUES (3, 'bot.py', '\x0a66726f6d2063726f73737461626c6520696d706f727420506c617965720a0a636c61737320426f7428506c61796572293a0a202020206465662061736b5f6d6f76652873656c662c2073746174652c206c6567616c5f6d6f766573293a0a20202020202020207072696e7428227468696e6b696e6722290a202020202020202072657475726e2031202f2f20300a', false);
INSERT INTO public.version_files VALUES (4, 'bot.py', '\x0a66726f6d2063726f73737461626c6520696d706f727420506c617965720a0a636c61737320426f7428506c61796572293a0a202020206465662061736b5f6d6f76652873656c662c2073746174652c206c6567616c5f6d6f766573293a0a20202020202020207072696e7428227468696e6b696e6722290a202020202020202072657475726e206c6567616c5f6d6f7665735b2d315d0a', false);
INSERT INTO public.version_files VALUES (5, 'teacher.py', '\x0a66726f6d2063726f73737461626c6520696d706f727420506c617965720a0a636c61737320426f7428506c61796572293a0a202020206465662061736b5f6d6f76652873656c662c2073746174652c206c6567616c5f6d6f766573293a0a20202020202020207072696e7428227468696e6b696e6722290a202020202020202072657475726e206c6567616c5f6d6f7665735b305d0a23204d696e650a', false);
INSERT INTO public.version_files VALUES (6, 'bot.py', '\x0a66726f6d2063726f73737461626c6520696d706f727420506c617965720a0a636c61737320426f7428506c61796572293a0a202020206465662061736b5f6d6f76652873656c662c2073746174652c206c6567616c5f6d6f766573293a0a20202020202020207072696e7428227468696e6b696e6722290a202020202020202072657475726e206c6567616c5f6d6f7665735b305d0a', false);
INSERT INTO public.version_files VALUES (7, 'bot.py', '\x0a66726f6d2063726f73737461626c6520696d706f727420506c617965720a0a636c61737320426f7428506c61796572293a0a202020206465662061736b5f6d6f76652873656c662c2073746174652c206c6567616c5f6d6f766573293a0a20202020202020207072696e7428227468696e6b696e6722290a202020202020202072657475726e206c6567616c5f6d6f7665735b2d315d0a', false);


--
-- Data for Name: versions; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.versions VALUES (3, 'unit', 4, 2, NULL, 'bot.py', 'dbe36c698ddf2b76', 'failed', '{"format":1,"text":"Your bot raised ZeroDivisionError in bot.py, line 7.\n\n. . .\n. . .\n. . .\nIt plays X; state = ''.........'', legal_moves = (0, 1, 2, 3, 4, 5, 6, 7, 8)\n\nThe referee says: ZeroDivisionError: integer division or modulo by zero (bot.py, line 7).\n\nIt printed:\n  thinking\n\nTraceback (most recent call last):\n  File \"bot.py\", line 7, in ask_move\n    return 1 // 0\n           ~~^^~~\nZeroDivisionError: integer division or modulo by zero\n","problem":{"explanation":"Your bot raised ZeroDivisionError in bot.py, line 7."}}', 1000, false, false, NULL);
INSERT INTO public.versions VALUES (1, 'unit', NULL, 1, 'teacher.py', 'teacher.py', '141caf7059862f0d', 'accepted', '{"format":1,"text":"Against random: won 10, drawn 0, lost 6.\nAgainst greedy: won 1, drawn 0, lost 15.\nIts slowest answer took 0.023 s of the 30 s allowed.\nIt threw away a win in 5 of 7 positions that held one (71%).\nIt threw away a draw in 8 of 13 positions that held one (62%).\nHere it played 1, but 4 keeps the draw:\n\n  X . .\n  . . .\n  . . .\n  It plays O; state = ''x........'', legal_moves = (1, 2, 3, 4, 5, 6, 7, 8)\n\nThe shortest found that beats it, when it moves second, has 5 moves: 8 0 7 1 6\nTime ran out before every line was tried.\n","problem":null}', 1000, false, false, NULL);
INSERT INTO public.versions VALUES (2, 'unit', 4, 1, NULL, 'bot.py', '6c4415a614ef6b23', 'accepted', '{"format":1,"text":"Against random: won 13, drawn 1, lost 6.\nAgainst greedy: won 1, drawn 0, lost 19.\nIts slowest answer took 0.018 s of the 30 s allowed.\nIt threw away a win in 13 of 18 positions that held one (72%).\nIt threw away a draw in 24 of 30 positions that held one (80%).\nHere it played 1, but 4 keeps the draw:\n\n  X . .\n  . . .\n  . . .\n  It plays O; state = ''x........'', legal_moves = (1, 2, 3, 4, 5, 6, 7, 8)\n\nThe shortest found that beats it, when it moves second, has 5 moves: 8 0 7 1 6\nTime ran out before every line was tried.\n","problem":null}', 1000, false, false, NULL);
INSERT INTO public.versions VALUES (4, 'unit', 5, 1, NULL, 'bot.py', '917f796d1de107c4', 'accepted', '{"format":1,"text":"Against random: won 16, drawn 0, lost 4.\nAgainst greedy: won 0, drawn 1, lost 19.\nIts slowest answer took 0.021 s of the 30 s allowed.\nIt threw away a win in 10 of 13 positions that held one (77%).\nIt threw away a draw in 13 of 19 positions that held one (68%).\nHere it played 8, but 4 keeps the draw:\n\n  X . .\n  . . .\n  . . .\n  It plays O; state = ''x........'', legal_moves = (1, 2, 3, 4, 5, 6, 7, 8)\n\nThe shortest found that beats it, when it moves second, has 5 moves: 2 8 0 7 1\nTime ran out before every line was tried.\n","problem":null}', 1000, false, false, NULL);
INSERT INTO public.versions VALUES (5, 'cards', NULL, 1, 'teacher.py', 'teacher.py', '141caf7059862f0d', 'accepted', '{"format":1,"text":"Against random: won 2, drawn 0, lost 8.\nAgainst 3 of random: won 2, drawn 0, lost 15.\nIts slowest answer took 0.04 s of the 30 s allowed.\n","problem":null}', 1000, false, false, NULL);
INSERT INTO public.versions VALUES (6, 'cards', 4, 1, NULL, 'bot.py', '6c4415a614ef6b23', 'accepted', '{"format":1,"text":"Against random: won 3, drawn 0, lost 9.\nAgainst 3 of random: won 2, drawn 0, lost 22.\nIts slowest answer took 0.03 s of the 30 s allowed.\n","problem":null}', 1000, false, false, NULL);
INSERT INTO public.versions VALUES (7, 'cards', 5, 1, NULL, 'bot.py', '917f796d1de107c4', 'accepted', '{"format":1,"text":"Against random: won 7, drawn 0, lost 5.\nAgainst 3 of random: won 11, drawn 0, lost 10.\nIts slowest answer took 0.043 s of the 30 s allowed.\n","problem":null}', 1000, false, false, NULL);
INSERT INTO public.versions VALUES (8, 'unit', NULL, 1, 'random', 'random', 'f16c3ec972c3b04d', 'accepted', NULL, 1000, false, false, NULL);


--
-- Data for Name: workshop_files; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.workshop_files VALUES (4, 'classic', 'bot.py', 1000000, 20, '# Zoë''s draft
	欧');


--
-- Name: accounts_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.accounts_id_seq', 13, true);


--
-- Name: audit_log_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.audit_log_id_seq', 50, true);


--
-- Name: credentials_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.credentials_id_seq', 19, true);


--
-- Name: gradings_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.gradings_id_seq', 1, true);


--
-- Name: inventions_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.inventions_id_seq', 1, true);


--
-- Name: jobs_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.jobs_id_seq', 24, true);


--
-- Name: versions_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.versions_id_seq', 8, true);


--
-- Name: accounts accounts_likeness_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_likeness_key UNIQUE (likeness);


--
-- Name: accounts accounts_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (id);


--
-- Name: accounts accounts_student_id_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_student_id_key UNIQUE (student_id);


--
-- Name: alembic_version alembic_version_pkc; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);


--
-- Name: assignments assignments_name_key_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.assignments
    ADD CONSTRAINT assignments_name_key_key UNIQUE (name_key);


--
-- Name: assignments assignments_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.assignments
    ADD CONSTRAINT assignments_pkey PRIMARY KEY (id);


--
-- Name: audit_log audit_log_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.audit_log
    ADD CONSTRAINT audit_log_pkey PRIMARY KEY (id);


--
-- Name: class_lists class_lists_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.class_lists
    ADD CONSTRAINT class_lists_pkey PRIMARY KEY (tournament_id, account_id);


--
-- Name: credentials credentials_digest_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_digest_key UNIQUE (digest);


--
-- Name: credentials credentials_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_pkey PRIMARY KEY (id);


--
-- Name: entries entries_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.entries
    ADD CONSTRAINT entries_pkey PRIMARY KEY (tournament_id, identity);


--
-- Name: finals finals_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.finals
    ADD CONSTRAINT finals_pkey PRIMARY KEY (assignment_id);


--
-- Name: gradings gradings_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.gradings
    ADD CONSTRAINT gradings_pkey PRIMARY KEY (id);


--
-- Name: guest_kicks guest_kicks_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.guest_kicks
    ADD CONSTRAINT guest_kicks_pkey PRIMARY KEY (likeness);


--
-- Name: hall_settings hall_settings_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.hall_settings
    ADD CONSTRAINT hall_settings_pkey PRIMARY KEY (name);


--
-- Name: inventions inventions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.inventions
    ADD CONSTRAINT inventions_pkey PRIMARY KEY (id);


--
-- Name: inventions inventions_unfinished_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.inventions
    ADD CONSTRAINT inventions_unfinished_key UNIQUE (unfinished);


--
-- Name: job_players job_players_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.job_players
    ADD CONSTRAINT job_players_pkey PRIMARY KEY (job_id, place);


--
-- Name: job_records job_records_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.job_records
    ADD CONSTRAINT job_records_pkey PRIMARY KEY (job_id, n);


--
-- Name: jobs jobs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (id);


--
-- Name: leases leases_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.leases
    ADD CONSTRAINT leases_pkey PRIMARY KEY (name);


--
-- Name: marks marks_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.marks
    ADD CONSTRAINT marks_pkey PRIMARY KEY (grading_id, account_id);


--
-- Name: match_events match_events_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.match_events
    ADD CONSTRAINT match_events_pkey PRIMARY KEY (match_id, n);


--
-- Name: matches matches_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.matches
    ADD CONSTRAINT matches_pkey PRIMARY KEY (id);


--
-- Name: nodes nodes_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.nodes
    ADD CONSTRAINT nodes_pkey PRIMARY KEY (id);


--
-- Name: participants participants_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.participants
    ADD CONSTRAINT participants_pkey PRIMARY KEY (assignment_id, account_id);


--
-- Name: ratings ratings_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.ratings
    ADD CONSTRAINT ratings_pkey PRIMARY KEY (version_id);


--
-- Name: rooms rooms_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.rooms
    ADD CONSTRAINT rooms_pkey PRIMARY KEY (code);


--
-- Name: run_events run_events_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.run_events
    ADD CONSTRAINT run_events_pkey PRIMARY KEY (tournament_id, run, n);


--
-- Name: seats seats_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.seats
    ADD CONSTRAINT seats_pkey PRIMARY KEY (match_id, seat);


--
-- Name: throttles throttles_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.throttles
    ADD CONSTRAINT throttles_pkey PRIMARY KEY (key);


--
-- Name: tournaments tournaments_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tournaments
    ADD CONSTRAINT tournaments_pkey PRIMARY KEY (id);


--
-- Name: variations variations_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.variations
    ADD CONSTRAINT variations_pkey PRIMARY KEY (key);


--
-- Name: version_files version_files_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.version_files
    ADD CONSTRAINT version_files_pkey PRIMARY KEY (version_id, path);


--
-- Name: versions versions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.versions
    ADD CONSTRAINT versions_pkey PRIMARY KEY (id);


--
-- Name: workshop_files workshop_files_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.workshop_files
    ADD CONSTRAINT workshop_files_pkey PRIMARY KEY (account_id, game, name);


--
-- Name: ix_credentials_account_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_credentials_account_id ON public.credentials USING btree (account_id);


--
-- Name: ix_entries_identity; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_entries_identity ON public.entries USING btree (identity);


--
-- Name: ix_gradings_assignment_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_gradings_assignment_id ON public.gradings USING btree (assignment_id);


--
-- Name: ix_job_players_version_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_job_players_version_id ON public.job_players USING btree (version_id);


--
-- Name: ix_jobs_key; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX ix_jobs_key ON public.jobs USING btree (assignment_id, key);


--
-- Name: ix_jobs_queue; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_jobs_queue ON public.jobs USING btree (finished, priority, id);


--
-- Name: ix_leases_node_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_leases_node_id ON public.leases USING btree (node_id);


--
-- Name: ix_matches_finished; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_matches_finished ON public.matches USING btree (finished);


--
-- Name: ix_matches_room; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_matches_room ON public.matches USING btree (room, created_at);


--
-- Name: ix_seats_identity; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_seats_identity ON public.seats USING btree (identity);


--
-- Name: ix_tournaments_search; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_tournaments_search ON public.tournaments USING btree (liveliness, created_at, id, status, name_key, games);


--
-- Name: ix_versions_account_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_versions_account_id ON public.versions USING btree (account_id);


--
-- Name: ix_versions_number; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX ix_versions_number ON public.versions USING btree (assignment_id, account_id, number);


--
-- Name: trigrams_games; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX trigrams_games ON public.tournaments USING gin (games public.gin_trgm_ops);


--
-- Name: trigrams_name_key; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX trigrams_name_key ON public.tournaments USING gin (name_key public.gin_trgm_ops);


--
-- Name: class_lists class_lists_account_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.class_lists
    ADD CONSTRAINT class_lists_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id);


--
-- Name: class_lists class_lists_tournament_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.class_lists
    ADD CONSTRAINT class_lists_tournament_id_fkey FOREIGN KEY (tournament_id) REFERENCES public.tournaments(id);


--
-- Name: credentials credentials_account_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id);


--
-- Name: entries entries_tournament_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.entries
    ADD CONSTRAINT entries_tournament_id_fkey FOREIGN KEY (tournament_id) REFERENCES public.tournaments(id);


--
-- Name: finals finals_assignment_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.finals
    ADD CONSTRAINT finals_assignment_id_fkey FOREIGN KEY (assignment_id) REFERENCES public.assignments(id);


--
-- Name: finals finals_tournament_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.finals
    ADD CONSTRAINT finals_tournament_id_fkey FOREIGN KEY (tournament_id) REFERENCES public.tournaments(id);


--
-- Name: gradings gradings_assignment_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.gradings
    ADD CONSTRAINT gradings_assignment_id_fkey FOREIGN KEY (assignment_id) REFERENCES public.assignments(id);


--
-- Name: job_players job_players_job_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.job_players
    ADD CONSTRAINT job_players_job_id_fkey FOREIGN KEY (job_id) REFERENCES public.jobs(id);


--
-- Name: job_players job_players_version_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.job_players
    ADD CONSTRAINT job_players_version_id_fkey FOREIGN KEY (version_id) REFERENCES public.versions(id);


--
-- Name: job_records job_records_job_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.job_records
    ADD CONSTRAINT job_records_job_id_fkey FOREIGN KEY (job_id) REFERENCES public.jobs(id);


--
-- Name: jobs jobs_assignment_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_assignment_id_fkey FOREIGN KEY (assignment_id) REFERENCES public.assignments(id);


--
-- Name: leases leases_node_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.leases
    ADD CONSTRAINT leases_node_id_fkey FOREIGN KEY (node_id) REFERENCES public.nodes(id);


--
-- Name: marks marks_account_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.marks
    ADD CONSTRAINT marks_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id);


--
-- Name: marks marks_grading_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.marks
    ADD CONSTRAINT marks_grading_id_fkey FOREIGN KEY (grading_id) REFERENCES public.gradings(id);


--
-- Name: match_events match_events_match_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.match_events
    ADD CONSTRAINT match_events_match_id_fkey FOREIGN KEY (match_id) REFERENCES public.matches(id);


--
-- Name: matches matches_tournament_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.matches
    ADD CONSTRAINT matches_tournament_id_fkey FOREIGN KEY (tournament_id) REFERENCES public.tournaments(id);


--
-- Name: participants participants_account_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.participants
    ADD CONSTRAINT participants_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id);


--
-- Name: participants participants_active_version_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.participants
    ADD CONSTRAINT participants_active_version_id_fkey FOREIGN KEY (active_version_id) REFERENCES public.versions(id);


--
-- Name: participants participants_assignment_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.participants
    ADD CONSTRAINT participants_assignment_id_fkey FOREIGN KEY (assignment_id) REFERENCES public.assignments(id);


--
-- Name: ratings ratings_version_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.ratings
    ADD CONSTRAINT ratings_version_id_fkey FOREIGN KEY (version_id) REFERENCES public.versions(id) ON DELETE CASCADE;


--
-- Name: run_events run_events_tournament_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.run_events
    ADD CONSTRAINT run_events_tournament_id_fkey FOREIGN KEY (tournament_id) REFERENCES public.tournaments(id);


--
-- Name: seats seats_match_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.seats
    ADD CONSTRAINT seats_match_id_fkey FOREIGN KEY (match_id) REFERENCES public.matches(id);


--
-- Name: version_files version_files_version_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.version_files
    ADD CONSTRAINT version_files_version_id_fkey FOREIGN KEY (version_id) REFERENCES public.versions(id);


--
-- Name: versions versions_account_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.versions
    ADD CONSTRAINT versions_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id);


--
-- Name: versions versions_assignment_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.versions
    ADD CONSTRAINT versions_assignment_id_fkey FOREIGN KEY (assignment_id) REFERENCES public.assignments(id);


--
-- Name: workshop_files workshop_files_account_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.workshop_files
    ADD CONSTRAINT workshop_files_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id);


--
-- PostgreSQL database dump complete
--


