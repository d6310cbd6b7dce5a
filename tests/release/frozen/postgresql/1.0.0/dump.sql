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
-- Name: leases; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.leases (
    name text NOT NULL,
    node_id text,
    handed_over boolean NOT NULL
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
-- Data for Name: accounts; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.accounts VALUES (1, 'Teacher', 'teacher', '$argon2id$v=19$m=19456,t=2,p=1$1CeRYmMTVOuXOZzoMyWjwA$QdBisqYsaPBtwoqVBndwRWy0pkGJ+WdOa5hzo72XJTY', 'director', NULL, NULL, NULL, NULL, 1798373180.3183627);
INSERT INTO public.accounts VALUES (2, 'Indigo Robin', 'indigorobin', NULL, 'player', 'Zoë Example', '007', NULL, NULL, 1798373181.4681056);
INSERT INTO public.accounts VALUES (3, 'Olive Puffin', 'oiivepuffin', NULL, 'player', '例 太郎', '008', NULL, NULL, 1798373181.4733338);
INSERT INTO public.accounts VALUES (4, 'Player 0', 'piayero', NULL, 'player', NULL, NULL, NULL, NULL, 1798373181.6439552);
INSERT INTO public.accounts VALUES (6, 'Player 2', 'piayer2', NULL, 'player', NULL, NULL, NULL, NULL, 1798373181.6897938);
INSERT INTO public.accounts VALUES (7, 'Player 3', 'piayer3', NULL, 'player', NULL, NULL, NULL, NULL, 1798373181.708055);
INSERT INTO public.accounts VALUES (8, 'Player 4', 'piayer4', NULL, 'player', NULL, NULL, NULL, NULL, 1798373181.7350152);
INSERT INTO public.accounts VALUES (5, 'Player 1', 'piayeri', NULL, 'player', NULL, NULL, NULL, '', 1798373181.6702468);
INSERT INTO public.accounts VALUES (9, 'Ada', 'ada', NULL, 'player', NULL, NULL, NULL, NULL, 1798373181.9808078);
INSERT INTO public.accounts VALUES (10, 'Bob', 'bob', NULL, 'player', NULL, NULL, NULL, NULL, 1798373182.022339);
INSERT INTO public.accounts VALUES (11, 'Mal', 'mai', NULL, 'player', NULL, NULL, NULL, 'Noise', 1798373182.2254765);


--
-- Data for Name: alembic_version; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.alembic_version VALUES ('0001');


--
-- Data for Name: audit_log; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.audit_log VALUES (1, 1798373180.3233666, 'Teacher', 'become director', 'Teacher', '{}');
INSERT INTO public.audit_log VALUES (2, 1798373180.573523, 'Teacher', 'publish variation', 'every-key', '{"toml":"format = 1\ntitle = \"Every key\"\nrules = \"Three in a line lose.\"\nsize = [4, 3]\nwrap = true\nblocked = [5]\nextra_lines = [[0, 3, 8, 11]]\non_line = \"mover-loses\"\non_no_move = \"stuck-loses\"\nmarks = 3\nthen = \"slide\"\nsteps = \"lines\"\nmax_moves = 20\n"}');
INSERT INTO public.audit_log VALUES (3, 1798373180.6331203, 'Teacher', 'create tournament', 'Friday', '{"settings":{"pace_seconds":0,"break_seconds":0,"preset":"club","variations":["every-key","keep-away"],"rounds":2}}');
INSERT INTO public.audit_log VALUES (4, 1798373180.6564867, 'Teacher', 'add house bots', 'friday', '{"players":["random"],"count":3}');
INSERT INTO public.audit_log VALUES (5, 1798373180.6929705, 'Teacher', 'draw tables', 'friday', '{}');
INSERT INTO public.audit_log VALUES (6, 1798373180.735162, 'Teacher', 'start', 'friday', '{}');
INSERT INTO public.audit_log VALUES (7, 1798373180.9973207, 'Teacher', 'correct result', 'friday', '{"round":1,"table":1,"result":"draw"}');
INSERT INTO public.audit_log VALUES (8, 1798373181.0372555, 'Teacher', 'create tournament', 'Convoy', '{"settings":{"pace_seconds":0,"break_seconds":0,"preset":"truckin","rounds":1,"game_settings":{"duration":10}}}');
INSERT INTO public.audit_log VALUES (9, 1798373181.0518243, 'Teacher', 'add house bots', 'convoy', '{"players":["peddler"],"count":3}');
INSERT INTO public.audit_log VALUES (10, 1798373181.0660944, 'Teacher', 'draw tables', 'convoy', '{}');
INSERT INTO public.audit_log VALUES (11, 1798373181.0959935, 'Teacher', 'start', 'convoy', '{}');
INSERT INTO public.audit_log VALUES (12, 1798373181.4935174, 'Teacher', 'import class list', '', '{"tournament":"friday"}');
INSERT INTO public.audit_log VALUES (13, 1798373181.5997102, 'Teacher', 'print slips', '', '{}');
INSERT INTO public.audit_log VALUES (14, 1798373181.6391711, 'Teacher', 'create tournament', 'Strict', '{"settings":{"pace_seconds":0,"break_seconds":0,"min_tables":1,"rounds":2}}');
INSERT INTO public.audit_log VALUES (15, 1798373181.7767491, 'Teacher', 'draw tables', 'strict', '{}');
INSERT INTO public.audit_log VALUES (16, 1798373181.806117, 'Teacher', 'start', 'strict', '{}');
INSERT INTO public.audit_log VALUES (17, 1798373181.83755, 'Teacher', 'pause', 'strict', '{}');
INSERT INTO public.audit_log VALUES (18, 1798373181.8652933, 'Teacher', 'resume', 'strict', '{}');
INSERT INTO public.audit_log VALUES (19, 1798373181.9190605, 'Teacher', 'kick', 'Player 1', '{}');
INSERT INTO public.audit_log VALUES (20, 1798373181.9466152, 'Teacher', 'cancel', 'strict', '{}');
INSERT INTO public.audit_log VALUES (21, 1798373181.9765573, 'Teacher', 'create tournament', 'Cup', '{"settings":{"pace_seconds":0,"break_seconds":0,"preset":"club","rounds":1,"games_per_round":1}}');
INSERT INTO public.audit_log VALUES (22, 1798373182.071115, 'Teacher', 'draw tables', 'cup', '{}');
INSERT INTO public.audit_log VALUES (23, 1798373182.0928025, 'Teacher', 'start', 'cup', '{}');
INSERT INTO public.audit_log VALUES (24, 1798373182.2468882, 'Teacher', 'kick', 'Heckler', '{}');
INSERT INTO public.audit_log VALUES (25, 1798373182.2650695, 'Teacher', 'kick', 'Mal', '{"reason":"Noise"}');
INSERT INTO public.audit_log VALUES (26, 1798373182.2862582, 'Teacher', 'change policy', '', '{"registration_open":false}');


--
-- Data for Name: class_lists; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.class_lists VALUES ('friday', 2);
INSERT INTO public.class_lists VALUES ('friday', 3);


--
-- Data for Name: credentials; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.credentials VALUES (2, 'e13916964a31a1758810f6332030b3a6d1b4c213f9ca9e0f348c56fa2a0391b1', 'login', 1, '', 1798373180.3306222, 1800965180.3306222);
INSERT INTO public.credentials VALUES (4, '37c7a291d05dc9a1a9e072f9bea8972044d8a4f295027905615ae56c344f5f37', 'bot', 2, 'login slip', 1798373181.5169795, NULL);
INSERT INTO public.credentials VALUES (6, 'bea71b92feb07d3df0c2c7c87b1130828cbb342854da4fb203bb976ab5fa60a7', 'bot', 3, 'login slip', 1798373181.5193813, NULL);
INSERT INTO public.credentials VALUES (7, '481491657cdf7a81a90fd8a372490b814901ff4e7248599523f8bcef84c2e6e6', 'login', 4, '', 1798373181.6450958, NULL);
INSERT INTO public.credentials VALUES (8, 'e8a3e951fc97c67741c37c35cbb02c430b10f611b6067f70f3f53e9a0e71e9ad', 'login', 5, '', 1798373181.6713533, NULL);
INSERT INTO public.credentials VALUES (9, 'd8315e15b103d4b0795b8614cdd8147210e1054b745a4d1764d9575901028abf', 'login', 6, '', 1798373181.690958, NULL);
INSERT INTO public.credentials VALUES (10, '9ba8040f453095ad19b0293f116470047d62067fdbc6bd28def7efc37b4e9915', 'login', 7, '', 1798373181.709274, NULL);
INSERT INTO public.credentials VALUES (11, '778ae8d9ace382ef1a8a7a13117d883f48b9449250821523edd35d3dba259ac0', 'login', 8, '', 1798373181.736109, NULL);
INSERT INTO public.credentials VALUES (12, 'f28fd9a5abe9dd379afdf22440d4c99321033a0e56ed76553c68b4e63ff907d0', 'login', 9, '', 1798373181.9818752, NULL);
INSERT INTO public.credentials VALUES (13, '83ade0467aa9a9414f83ba7d205301dc1e2ad20026e0a2215c85bb0e7cca9981', 'bot', 9, '', 1798373182.0079854, NULL);
INSERT INTO public.credentials VALUES (14, '392fa11043390acab6c1f4bfbd6219f3fa3cc7780493cd924a293429fd28ea17', 'login', 10, '', 1798373182.0232723, NULL);
INSERT INTO public.credentials VALUES (15, 'bf4c1a86eb9ca1bb32456e2d89584b43766a74b60fb461ff773a05700d512c47', 'bot', 10, '', 1798373182.0374074, NULL);
INSERT INTO public.credentials VALUES (16, '0f17a992743dc5b67e73343589bb562f863a9cf0aa5fb70091a55ce63b62e60f', 'login', 11, '', 1798373182.2267146, NULL);
INSERT INTO public.credentials VALUES (3, 'b215905c9ea2e07f4c3ec4f4796f6c46167514880fb00c8bc4be9f0a8ac96b9d', 'slip', 2, '', 1798373181.5152948, 1099511627776);
INSERT INTO public.credentials VALUES (5, 'f28e981e1b4792672ae19b5631987a2cc23b483608262e419f327c9f00c3745f', 'slip', 3, '', 1798373181.5182462, 1099511627776);


--
-- Data for Name: entries; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.entries VALUES ('friday', 'house:random 1', 'random 1', 'house', 'random');
INSERT INTO public.entries VALUES ('friday', 'house:random 2', 'random 2', 'house', 'random');
INSERT INTO public.entries VALUES ('friday', 'house:random 3', 'random 3', 'house', 'random');
INSERT INTO public.entries VALUES ('convoy', 'house:peddler 1', 'peddler 1', 'house', 'peddler');
INSERT INTO public.entries VALUES ('convoy', 'house:peddler 2', 'peddler 2', 'house', 'peddler');
INSERT INTO public.entries VALUES ('convoy', 'house:peddler 3', 'peddler 3', 'house', 'peddler');
INSERT INTO public.entries VALUES ('friday', 'account:2', 'Indigo Robin', 'person', NULL);
INSERT INTO public.entries VALUES ('friday', 'account:3', 'Olive Puffin', 'person', NULL);
INSERT INTO public.entries VALUES ('strict', 'account:4', 'Player 0', 'person', NULL);
INSERT INTO public.entries VALUES ('strict', 'account:6', 'Player 2', 'person', NULL);
INSERT INTO public.entries VALUES ('strict', 'account:7', 'Player 3', 'person', NULL);
INSERT INTO public.entries VALUES ('strict', 'account:8', 'Player 4', 'person', NULL);
INSERT INTO public.entries VALUES ('cup', 'account:9', 'Ada', 'bot', NULL);
INSERT INTO public.entries VALUES ('cup', 'account:10', 'Bob', 'bot', NULL);


--
-- Data for Name: guest_kicks; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.guest_kicks VALUES ('heckier', '', NULL);


--
-- Data for Name: hall_settings; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.hall_settings VALUES ('secret', '"lR2QFMaHXNcEVZkJt4ptkw"');
INSERT INTO public.hall_settings VALUES ('registration_open', 'false');


--
-- Data for Name: leases; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.leases VALUES ('tournament/cup', NULL, true);


--
-- Data for Name: match_events; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.match_events VALUES ('friday.1.1.1.1', 1, '{"n":1,"ms":0,"type":"started","game":{"name":"every-key","version":1,"size":[4,3],"definition":{"format":1,"title":"Every key","rules":"Three in a line lose.","size":[4,3],"wrap":true,"blocked":[5],"extra_lines":[[0,3,8,11]],"on_line":"mover-loses","on_no_move":"stuck-loses","marks":3,"then":"slide","steps":"lines","max_moves":20}},"seats":[{"name":"random 1","kind":"house","move_time":60.0},{"name":"random 3","kind":"house","move_time":60.0}],"seed":null,"opening":0}');
INSERT INTO public.match_events VALUES ('friday.1.1.1.1', 2, '{"n":2,"ms":0,"type":"moved","seat":0,"move":"10","state":".....#....x."}');
INSERT INTO public.match_events VALUES ('friday.1.1.1.1', 3, '{"n":3,"ms":0,"type":"moved","seat":1,"move":"6","state":".....#o...x."}');
INSERT INTO public.match_events VALUES ('friday.1.1.1.1', 4, '{"n":4,"ms":0,"type":"moved","seat":0,"move":"4","state":"....x#o...x."}');
INSERT INTO public.match_events VALUES ('friday.1.1.1.1', 5, '{"n":5,"ms":0,"type":"moved","seat":1,"move":"0","state":"o...x#o...x."}');
INSERT INTO public.match_events VALUES ('friday.1.1.1.1', 6, '{"n":6,"ms":0,"type":"moved","seat":0,"move":"2","state":"o.x.x#o...x."}');
INSERT INTO public.match_events VALUES ('friday.1.1.1.1', 7, '{"n":7,"ms":0,"type":"moved","seat":1,"move":"9","state":"o.x.x#o..ox."}');
INSERT INTO public.match_events VALUES ('friday.1.1.1.1', 8, '{"n":8,"ms":0,"type":"ended","outcome":{"winner":0,"reason":"losing_line","line":[6,9,0],"places":[1,2],"scores":[1.0,0.0]}}');
INSERT INTO public.match_events VALUES ('friday.1.1.1.2', 1, '{"n":1,"ms":0,"type":"started","game":{"name":"every-key","version":1,"size":[4,3],"definition":{"format":1,"title":"Every key","rules":"Three in a line lose.","size":[4,3],"wrap":true,"blocked":[5],"extra_lines":[[0,3,8,11]],"on_line":"mover-loses","on_no_move":"stuck-loses","marks":3,"then":"slide","steps":"lines","max_moves":20}},"seats":[{"name":"random 3","kind":"house","move_time":60.0},{"name":"random 1","kind":"house","move_time":60.0}],"seed":null,"opening":0}');
INSERT INTO public.match_events VALUES ('friday.1.1.1.2', 2, '{"n":2,"ms":0,"type":"moved","seat":0,"move":"10","state":".....#....x."}');
INSERT INTO public.match_events VALUES ('friday.1.1.1.2', 3, '{"n":3,"ms":0,"type":"moved","seat":1,"move":"7","state":".....#.o..x."}');
INSERT INTO public.match_events VALUES ('friday.1.1.1.2', 4, '{"n":4,"ms":0,"type":"moved","seat":0,"move":"6","state":".....#xo..x."}');
INSERT INTO public.match_events VALUES ('friday.1.1.1.2', 5, '{"n":5,"ms":0,"type":"moved","seat":1,"move":"9","state":".....#xo.ox."}');
INSERT INTO public.match_events VALUES ('friday.1.1.1.2', 6, '{"n":6,"ms":0,"type":"moved","seat":0,"move":"3","state":"...x.#xo.ox."}');
INSERT INTO public.match_events VALUES ('friday.1.1.1.2', 7, '{"n":7,"ms":0,"type":"moved","seat":1,"move":"4","state":"...xo#xo.ox."}');
INSERT INTO public.match_events VALUES ('friday.1.1.1.2', 8, '{"n":8,"ms":0,"type":"moved","seat":0,"move":"10>11","state":"...xo#xo.o.x"}');
INSERT INTO public.match_events VALUES ('friday.1.1.1.2', 9, '{"n":9,"ms":0,"type":"moved","seat":1,"move":"4>0","state":"o..x.#xo.o.x"}');
INSERT INTO public.match_events VALUES ('friday.1.1.1.2', 10, '{"n":10,"ms":0,"type":"ended","outcome":{"winner":0,"reason":"losing_line","line":[9,0,7],"places":[1,2],"scores":[1.0,0.0]}}');
INSERT INTO public.match_events VALUES ('friday.1.2.1.1', 1, '{"n":1,"ms":0,"type":"started","game":{"name":"keep-away","version":1,"size":[4,4],"definition":null},"seats":[{"name":"random 2","kind":"house","move_time":60.0},{"name":"random 1","kind":"house","move_time":60.0}],"seed":null,"opening":0}');
INSERT INTO public.match_events VALUES ('friday.1.2.1.1', 2, '{"n":2,"ms":0,"type":"moved","seat":0,"move":"7","state":".......x........"}');
INSERT INTO public.match_events VALUES ('friday.1.2.1.1', 3, '{"n":3,"ms":0,"type":"moved","seat":1,"move":"8","state":".......xo......."}');
INSERT INTO public.match_events VALUES ('friday.1.2.1.1', 4, '{"n":4,"ms":0,"type":"moved","seat":0,"move":"6","state":"......xxo......."}');
INSERT INTO public.match_events VALUES ('friday.1.2.1.1', 5, '{"n":5,"ms":0,"type":"moved","seat":1,"move":"9","state":"......xxoo......"}');
INSERT INTO public.match_events VALUES ('friday.1.2.1.1', 6, '{"n":6,"ms":0,"type":"moved","seat":0,"move":"4","state":"....x.xxoo......"}');
INSERT INTO public.match_events VALUES ('friday.1.2.1.1', 7, '{"n":7,"ms":0,"type":"moved","seat":1,"move":"13","state":"....x.xxoo...o.."}');
INSERT INTO public.match_events VALUES ('friday.1.2.1.1', 8, '{"n":8,"ms":0,"type":"moved","seat":0,"move":"2","state":"..x.x.xxoo...o.."}');
INSERT INTO public.match_events VALUES ('friday.1.2.1.1', 9, '{"n":9,"ms":0,"type":"moved","seat":1,"move":"0","state":"o.x.x.xxoo...o.."}');
INSERT INTO public.match_events VALUES ('friday.1.2.1.1', 10, '{"n":10,"ms":0,"type":"moved","seat":0,"move":"5","state":"o.x.xxxxoo...o.."}');
INSERT INTO public.match_events VALUES ('friday.1.2.1.1', 11, '{"n":11,"ms":0,"type":"ended","outcome":{"winner":0,"reason":"line","line":[4,5,6],"places":[1,2],"scores":[1.0,0.0]}}');
INSERT INTO public.match_events VALUES ('friday.1.2.1.2', 1, '{"n":1,"ms":0,"type":"started","game":{"name":"keep-away","version":1,"size":[4,4],"definition":null},"seats":[{"name":"random 1","kind":"house","move_time":60.0},{"name":"random 2","kind":"house","move_time":60.0}],"seed":null,"opening":0}');
INSERT INTO public.match_events VALUES ('friday.1.2.1.2', 2, '{"n":2,"ms":0,"type":"moved","seat":0,"move":"13","state":".............x.."}');
INSERT INTO public.match_events VALUES ('friday.1.2.1.2', 3, '{"n":3,"ms":0,"type":"moved","seat":1,"move":"15","state":".............x.o"}');
INSERT INTO public.match_events VALUES ('friday.1.2.1.2', 4, '{"n":4,"ms":0,"type":"moved","seat":0,"move":"2","state":"..x..........x.o"}');
INSERT INTO public.match_events VALUES ('friday.1.2.1.2', 5, '{"n":5,"ms":0,"type":"moved","seat":1,"move":"4","state":"..x.o........x.o"}');
INSERT INTO public.match_events VALUES ('friday.1.2.1.2', 6, '{"n":6,"ms":0,"type":"moved","seat":0,"move":"3","state":"..xxo........x.o"}');
INSERT INTO public.match_events VALUES ('friday.1.2.1.2', 7, '{"n":7,"ms":0,"type":"moved","seat":1,"move":"8","state":"..xxo...o....x.o"}');
INSERT INTO public.match_events VALUES ('friday.1.2.1.2', 8, '{"n":8,"ms":0,"type":"moved","seat":0,"move":"5","state":"..xxox..o....x.o"}');
INSERT INTO public.match_events VALUES ('friday.1.2.1.2', 9, '{"n":9,"ms":0,"type":"moved","seat":1,"move":"0","state":"o.xxox..o....x.o"}');
INSERT INTO public.match_events VALUES ('friday.1.2.1.2', 10, '{"n":10,"ms":0,"type":"ended","outcome":{"winner":1,"reason":"line","line":[0,4,8],"places":[2,1],"scores":[0.0,1.0]}}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 1, '{"n":1,"ms":0,"type":"started","game":{"name":"truckin","version":1,"size":[],"definition":{"seed":357079735,"settings":{"board":"BWTruckin","game_type":"timed","real_time":false,"duration":10,"bandit_period":45,"gas_period":225,"alice_stay":23,"seats":8,"bandits":2,"missed_turns":true,"layout":null}}},"seats":[{"name":"peddler 1","kind":"house","move_time":60.0},{"name":"peddler 3","kind":"house","move_time":60.0},{"name":"peddler 2","kind":"house","move_time":60.0}],"seed":105460379964941875043019363414312537637,"opening":0}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 2, '{"n":2,"ms":0,"type":"add_player","seat":0,"truck_type":"MacTruck"}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 3, '{"n":3,"ms":0,"type":"move_made","seat":0,"from_stop":0,"to_stop":1,"sign":"Union Hall","requested_stop":null,"reason":null,"system_reason":null,"miss_turns":0,"ticks":0}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 4, '{"n":4,"ms":0,"type":"max_move","seat":0,"max_move":25}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 5, '{"n":5,"ms":0,"type":"add_player","seat":1,"truck_type":"MacTruck"}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 6, '{"n":6,"ms":0,"type":"move_made","seat":1,"from_stop":0,"to_stop":1,"sign":"Union Hall","requested_stop":null,"reason":null,"system_reason":null,"miss_turns":0,"ticks":0}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 7, '{"n":7,"ms":0,"type":"max_move","seat":1,"max_move":3}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 8, '{"n":8,"ms":0,"type":"add_player","seat":2,"truck_type":"MacTruck"}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 22, '{"n":22,"ms":0,"type":"max_move","seat":0,"max_move":6}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 9, '{"n":9,"ms":0,"type":"move_made","seat":2,"from_stop":0,"to_stop":2,"sign":"Lane Closed","requested_stop":null,"reason":null,"system_reason":null,"miss_turns":0,"ticks":0}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 10, '{"n":10,"ms":0,"type":"max_move","seat":2,"max_move":14}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 11, '{"n":11,"ms":0,"type":"add_bandit","name":"Bonnie"}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 12, '{"n":12,"ms":0,"type":"add_bandit","name":"Clyde"}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 13, '{"n":13,"ms":0,"type":"start_game","end_time":10}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 14, '{"n":14,"ms":0,"type":"move_made","seat":2,"from_stop":2,"to_stop":6,"sign":"Weigh Here","requested_stop":6,"reason":null,"system_reason":null,"miss_turns":0,"ticks":1}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 15, '{"n":15,"ms":0,"type":"toll","seat":2,"amount":10,"paid":true}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 16, '{"n":16,"ms":0,"type":"max_move","seat":2,"max_move":11}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 17, '{"n":17,"ms":0,"type":"move_made","seat":1,"from_stop":1,"to_stop":4,"sign":"H&J Saws","requested_stop":4,"reason":null,"system_reason":null,"miss_turns":0,"ticks":1}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 18, '{"n":18,"ms":0,"type":"max_move","seat":1,"max_move":26}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 19, '{"n":19,"ms":0,"type":"move_made","seat":0,"from_stop":1,"to_stop":6,"sign":"Weigh Here","requested_stop":6,"reason":null,"system_reason":null,"miss_turns":0,"ticks":1}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 20, '{"n":20,"ms":0,"type":"toll","seat":0,"amount":10,"paid":true}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 21, '{"n":21,"ms":0,"type":"max_move","seat":0,"max_move":16}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 22, '{"n":22,"ms":0,"type":"move_made","seat":0,"from_stop":6,"to_stop":22,"sign":"PlugItIn","requested_stop":22,"reason":null,"system_reason":null,"miss_turns":0,"ticks":1}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 23, '{"n":23,"ms":0,"type":"max_move","seat":0,"max_move":13}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 24, '{"n":24,"ms":0,"type":"move_made","seat":1,"from_stop":4,"to_stop":6,"sign":"Weigh Here","requested_stop":6,"reason":null,"system_reason":null,"miss_turns":0,"ticks":1}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 25, '{"n":25,"ms":0,"type":"toll","seat":1,"amount":10,"paid":true}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 26, '{"n":26,"ms":0,"type":"max_move","seat":1,"max_move":2}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 27, '{"n":27,"ms":0,"type":"move_made","seat":2,"from_stop":6,"to_stop":17,"sign":"Vin''s Vines","requested_stop":17,"reason":null,"system_reason":null,"miss_turns":0,"ticks":1}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 28, '{"n":28,"ms":0,"type":"max_move","seat":2,"max_move":25}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 29, '{"n":29,"ms":0,"type":"move_made","seat":2,"from_stop":17,"to_stop":28,"sign":"Alice''s","requested_stop":28,"reason":null,"system_reason":null,"miss_turns":0,"ticks":1}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 30, '{"n":30,"ms":0,"type":"max_move","seat":2,"max_move":16}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 31, '{"n":31,"ms":0,"type":"parked_at_alice","seat":2,"time":7}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 32, '{"n":32,"ms":0,"type":"move_made","seat":1,"from_stop":6,"to_stop":8,"sign":"FreshStuff","requested_stop":8,"reason":null,"system_reason":null,"miss_turns":0,"ticks":1}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 33, '{"n":33,"ms":0,"type":"max_move","seat":1,"max_move":25}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 34, '{"n":34,"ms":0,"type":"move_made","seat":0,"from_stop":22,"to_stop":28,"sign":"Alice''s","requested_stop":28,"reason":null,"system_reason":null,"miss_turns":0,"ticks":1}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 35, '{"n":35,"ms":0,"type":"max_move","seat":0,"max_move":29}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 36, '{"n":36,"ms":0,"type":"parked_at_alice","seat":0,"time":9}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 37, '{"n":37,"ms":0,"type":"end_turn","seat":0,"ticks":1,"error":null}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 38, '{"n":38,"ms":0,"type":"game_over","time":10,"doubled":[0,2],"secret":"105460379964941875043019363414312537637"}');
INSERT INTO public.match_events VALUES ('convoy.1.1.1.1', 39, '{"n":39,"ms":0,"type":"ended","outcome":{"winner":null,"reason":"cash","line":[],"places":[1,3,1],"scores":[19980.0,9990.0,19980.0]}}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 1, '{"n":1,"ms":0,"type":"started","game":{"name":"truckin","version":1,"size":[],"definition":{"seed":118220592,"settings":{"board":"BWTruckin","game_type":"timed","real_time":false,"duration":10,"bandit_period":45,"gas_period":225,"alice_stay":23,"seats":8,"bandits":2,"missed_turns":true,"layout":null}}},"seats":[{"name":"peddler 1","kind":"house","move_time":60.0},{"name":"peddler 2","kind":"house","move_time":60.0},{"name":"peddler 3","kind":"house","move_time":60.0}],"seed":113105207077237419574478115857785580331,"opening":0}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 2, '{"n":2,"ms":0,"type":"add_player","seat":0,"truck_type":"MacTruck"}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 3, '{"n":3,"ms":0,"type":"move_made","seat":0,"from_stop":0,"to_stop":1,"sign":"Union Hall","requested_stop":null,"reason":null,"system_reason":null,"miss_turns":0,"ticks":0}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 4, '{"n":4,"ms":0,"type":"max_move","seat":0,"max_move":28}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 5, '{"n":5,"ms":0,"type":"add_player","seat":1,"truck_type":"MacTruck"}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 6, '{"n":6,"ms":0,"type":"move_made","seat":1,"from_stop":0,"to_stop":1,"sign":"Union Hall","requested_stop":null,"reason":null,"system_reason":null,"miss_turns":0,"ticks":0}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 7, '{"n":7,"ms":0,"type":"max_move","seat":1,"max_move":30}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 8, '{"n":8,"ms":0,"type":"add_player","seat":2,"truck_type":"MacTruck"}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 9, '{"n":9,"ms":0,"type":"move_made","seat":2,"from_stop":0,"to_stop":2,"sign":"MittalMetal","requested_stop":null,"reason":null,"system_reason":null,"miss_turns":0,"ticks":0}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 10, '{"n":10,"ms":0,"type":"max_move","seat":2,"max_move":14}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 11, '{"n":11,"ms":0,"type":"add_bandit","name":"Bonnie"}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 12, '{"n":12,"ms":0,"type":"add_bandit","name":"Clyde"}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 13, '{"n":13,"ms":0,"type":"start_game","end_time":10}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 14, '{"n":14,"ms":0,"type":"move_made","seat":2,"from_stop":2,"to_stop":3,"sign":"Alice''s","requested_stop":3,"reason":null,"system_reason":null,"miss_turns":0,"ticks":1}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 15, '{"n":15,"ms":0,"type":"max_move","seat":2,"max_move":21}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 16, '{"n":16,"ms":0,"type":"parked_at_alice","seat":2,"time":1}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 17, '{"n":17,"ms":0,"type":"move_made","seat":1,"from_stop":1,"to_stop":3,"sign":"Alice''s","requested_stop":3,"reason":null,"system_reason":null,"miss_turns":0,"ticks":1}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 18, '{"n":18,"ms":0,"type":"max_move","seat":1,"max_move":16}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 19, '{"n":19,"ms":0,"type":"parked_at_alice","seat":1,"time":2}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 20, '{"n":20,"ms":0,"type":"move_made","seat":0,"from_stop":1,"to_stop":5,"sign":"Weigh Here","requested_stop":5,"reason":null,"system_reason":null,"miss_turns":0,"ticks":1}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 21, '{"n":21,"ms":0,"type":"toll","seat":0,"amount":10,"paid":true}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 23, '{"n":23,"ms":0,"type":"move_made","seat":0,"from_stop":5,"to_stop":11,"sign":"Jordy''s TV","requested_stop":11,"reason":null,"system_reason":null,"miss_turns":0,"ticks":1}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 24, '{"n":24,"ms":0,"type":"max_move","seat":0,"max_move":7}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 25, '{"n":25,"ms":0,"type":"end_turn","seat":1,"ticks":1,"error":null}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 26, '{"n":26,"ms":0,"type":"end_turn","seat":2,"ticks":1,"error":null}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 27, '{"n":27,"ms":0,"type":"end_turn","seat":2,"ticks":1,"error":null}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 28, '{"n":28,"ms":0,"type":"end_turn","seat":1,"ticks":1,"error":null}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 29, '{"n":29,"ms":0,"type":"move_made","seat":0,"from_stop":11,"to_stop":18,"sign":"TwoWheeler","requested_stop":18,"reason":null,"system_reason":null,"miss_turns":0,"ticks":1}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 30, '{"n":30,"ms":0,"type":"max_move","seat":0,"max_move":9}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 31, '{"n":31,"ms":0,"type":"move_made","seat":0,"from_stop":18,"to_stop":19,"sign":"Smokey Scales","requested_stop":19,"reason":null,"system_reason":null,"miss_turns":0,"ticks":1}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 32, '{"n":32,"ms":0,"type":"toll","seat":0,"amount":10,"paid":true}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 33, '{"n":33,"ms":0,"type":"max_move","seat":0,"max_move":21}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 34, '{"n":34,"ms":0,"type":"game_over","time":10,"doubled":[1,2],"secret":"113105207077237419574478115857785580331"}');
INSERT INTO public.match_events VALUES ('convoy.1.2.1.1', 35, '{"n":35,"ms":0,"type":"ended","outcome":{"winner":null,"reason":"cash","line":[],"places":[3,1,1],"scores":[9980.0,20000.0,20000.0]}}');
INSERT INTO public.match_events VALUES ('strict.1.1.1.1', 1, '{"n":1,"ms":0,"type":"started","game":{"name":"classic","version":1,"size":[3,3],"definition":{"format":1,"title":"Classic"}},"seats":[{"name":"Player 1","kind":"person","move_time":60.0},{"name":"Player 3","kind":"person","move_time":60.0}],"seed":null,"opening":0}');
INSERT INTO public.match_events VALUES ('strict.1.1.2.1', 1, '{"n":1,"ms":0,"type":"started","game":{"name":"classic","version":1,"size":[3,3],"definition":{"format":1,"title":"Classic"}},"seats":[{"name":"Player 2","kind":"person","move_time":60.0},{"name":"Player 4","kind":"person","move_time":60.0}],"seed":null,"opening":0}');
INSERT INTO public.match_events VALUES ('strict.1.1.1.1', 2, '{"n":2,"ms":0,"type":"paused"}');
INSERT INTO public.match_events VALUES ('strict.1.1.2.1', 2, '{"n":2,"ms":0,"type":"paused"}');
INSERT INTO public.match_events VALUES ('strict.1.1.1.1', 3, '{"n":3,"ms":0,"type":"resumed","paused_ms":0}');
INSERT INTO public.match_events VALUES ('strict.1.1.2.1', 3, '{"n":3,"ms":0,"type":"resumed","paused_ms":0}');
INSERT INTO public.match_events VALUES ('strict.1.1.1.1', 4, '{"n":4,"ms":0,"type":"forfeited","seat":0,"reason":"kicked","detail":"","move":null}');
INSERT INTO public.match_events VALUES ('strict.1.1.1.1', 5, '{"n":5,"ms":0,"type":"ended","outcome":{"winner":1,"reason":"kicked","line":[],"places":[2,1],"scores":[0.0,1.0]}}');
INSERT INTO public.match_events VALUES ('strict.1.1.2.1', 4, '{"n":4,"ms":0,"type":"ended","outcome":{"winner":null,"reason":"cancelled","line":[],"places":[1,1],"scores":[0.0,0.0]}}');
INSERT INTO public.match_events VALUES ('cup.1.1.1.1', 1, '{"n":1,"ms":0,"type":"started","game":{"name":"classic","version":1,"size":[3,3],"definition":{"format":1,"title":"Classic"}},"seats":[{"name":"Ada","kind":"bot","move_time":5.0},{"name":"Bob","kind":"bot","move_time":5.0}],"seed":null,"opening":0}');
INSERT INTO public.match_events VALUES ('cup.1.1.1.1', 2, '{"n":2,"ms":0,"type":"moved","seat":0,"move":"0","state":"x........"}');
INSERT INTO public.match_events VALUES ('cup.1.1.1.1', 3, '{"n":3,"ms":0,"type":"moved","seat":1,"move":"3","state":"x..o....."}');
INSERT INTO public.match_events VALUES ('cup.1.1.1.1', 4, '{"n":4,"ms":0,"type":"moved","seat":0,"move":"1","state":"xx.o....."}');
INSERT INTO public.match_events VALUES ('cup.1.1.1.1', 5, '{"n":5,"ms":0,"type":"moved","seat":1,"move":"4","state":"xx.oo...."}');
INSERT INTO public.match_events VALUES ('f61bfaced29f', 1, '{"n":1,"ms":0,"type":"started","game":{"name":"truckin","version":1,"size":[],"definition":{"seed":379285755,"settings":{"board":"BWTruckin","game_type":"timed","real_time":false,"duration":10,"bandit_period":30,"gas_period":150,"alice_stay":15,"seats":8,"bandits":2,"missed_turns":true,"layout":null}}},"seats":[{"name":"Cy","kind":"bot","move_time":5.0},{"name":"peddler","kind":"house","move_time":60.0}],"seed":27964662471772575878954742999799006551,"opening":0}');


--
-- Data for Name: matches; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.matches VALUES ('friday.1.1.1.1', 'every-key', 'friday', NULL, 'null', true, 0, 'losing_line', 1798373180.7194662);
INSERT INTO public.matches VALUES ('friday.1.1.1.2', 'every-key', 'friday', NULL, 'null', true, 0, 'losing_line', 1798373180.789693);
INSERT INTO public.matches VALUES ('friday.1.2.1.1', 'keep-away', 'friday', NULL, 'null', true, 0, 'line', 1798373180.851543);
INSERT INTO public.matches VALUES ('friday.1.2.1.2', 'keep-away', 'friday', NULL, 'null', true, 1, 'line', 1798373180.9127295);
INSERT INTO public.matches VALUES ('convoy.1.1.1.1', 'truckin', 'convoy', NULL, 'null', true, NULL, 'cash', 1798373181.0831347);
INSERT INTO public.matches VALUES ('convoy.1.2.1.1', 'truckin', 'convoy', NULL, 'null', true, NULL, 'cash', 1798373181.2509327);
INSERT INTO public.matches VALUES ('strict.1.1.1.1', 'classic', 'strict', NULL, 'null', true, 1, 'kicked', 1798373181.7979796);
INSERT INTO public.matches VALUES ('strict.1.1.2.1', 'classic', 'strict', NULL, 'null', true, NULL, 'cancelled', 1798373181.7979796);
INSERT INTO public.matches VALUES ('cup.1.1.1.1', 'classic', 'cup', NULL, 'null', false, NULL, NULL, 1798373182.0857925);
INSERT INTO public.matches VALUES ('f61bfaced29f', 'truckin', NULL, 'yard', '{"creator":"guest:182807c20f156a3c75a2f2d9","choices":{"duration":10},"pace_seconds":0.0}', false, NULL, NULL, 1798373182.2027106);


--
-- Data for Name: nodes; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: run_events; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.run_events VALUES ('friday', 1, 1, '{"type":"drawn","seed":259542403421202,"date":"2026-12-27","settings":{"preset":"club","variations":["every-key","keep-away"],"min_tables":1,"max_players":4096,"odd_player":"bye","rounds":2,"games_per_round":2,"opening_moves":0,"when_gone":"forfeit_round","late_arrival":"next_round","server_failure":"resume","person_seconds":60.0,"bot_seconds":5.0,"grace_seconds":30.0,"no_show_seconds":10.0,"pace_seconds":0.0,"break_seconds":0.0,"heat_size":4,"game_settings":{}},"games":[{"name":"every-key","version":1,"size":[4,3],"definition":{"format":1,"title":"Every key","rules":"Three in a line lose.","size":[4,3],"wrap":true,"blocked":[5],"extra_lines":[[0,3,8,11]],"on_line":"mover-loses","on_no_move":"stuck-loses","marks":3,"then":"slide","steps":"lines","max_moves":20}},{"name":"keep-away","version":1,"size":[4,4],"definition":null}],"entrants":[{"identity":"house:random 1","name":"random 1","kind":"house","house_bot":"random"},{"identity":"house:random 2","name":"random 2","kind":"house","house_bot":"random"},{"identity":"house:random 3","name":"random 3","kind":"house","house_bot":"random"}],"not_selected":null,"rounds":2}');
INSERT INTO public.run_events VALUES ('friday', 1, 2, '{"type":"paired","tables":[{"first":1,"second":3,"variation":"every-key","opening":[]}],"bye":2}');
INSERT INTO public.run_events VALUES ('friday', 1, 3, '{"type":"begun"}');
INSERT INTO public.run_events VALUES ('friday', 1, 4, '{"type":"game_ended","table":1,"winner":1,"reason":"losing_line","moves":["10","6","4","0","2","9"],"movers":[1,3],"absent":[]}');
INSERT INTO public.run_events VALUES ('friday', 1, 5, '{"type":"game_ended","table":1,"winner":3,"reason":"losing_line","moves":["10","7","6","9","3","4","10>11","4>0"],"movers":[1,3],"absent":[]}');
INSERT INTO public.run_events VALUES ('friday', 1, 6, '{"type":"paired","tables":[{"first":2,"second":1,"variation":"keep-away","opening":[]}],"bye":3}');
INSERT INTO public.run_events VALUES ('friday', 1, 7, '{"type":"game_ended","table":1,"winner":2,"reason":"line","moves":["7","8","6","9","4","13","2","0","5"],"movers":[1,2],"absent":[]}');
INSERT INTO public.run_events VALUES ('friday', 1, 8, '{"type":"game_ended","table":1,"winner":2,"reason":"line","moves":["13","15","2","4","3","8","5","0"],"movers":[1,2],"absent":[]}');
INSERT INTO public.run_events VALUES ('friday', 1, 9, '{"type":"closed","cancelled":false,"note":""}');
INSERT INTO public.run_events VALUES ('friday', 1, 10, '{"type":"corrected","round":1,"table":1,"result":"draw"}');
INSERT INTO public.run_events VALUES ('convoy', 1, 1, '{"type":"drawn","seed":274746109335130,"date":"2026-12-27","settings":{"preset":"truckin","variations":["truckin"],"min_tables":1,"max_players":4096,"odd_player":"bye","rounds":1,"games_per_round":1,"opening_moves":0,"when_gone":"forfeit_round","late_arrival":"next_round","server_failure":"resume","person_seconds":60.0,"bot_seconds":5.0,"grace_seconds":30.0,"no_show_seconds":10.0,"pace_seconds":0.0,"break_seconds":0.0,"heat_size":4,"game_settings":{"duration":10}},"games":[],"entrants":[{"identity":"house:peddler 1","name":"peddler 1","kind":"house","house_bot":"peddler"},{"identity":"house:peddler 2","name":"peddler 2","kind":"house","house_bot":"peddler"},{"identity":"house:peddler 3","name":"peddler 3","kind":"house","house_bot":"peddler"}],"not_selected":null,"rounds":2}');
INSERT INTO public.run_events VALUES ('convoy', 1, 2, '{"type":"dealt","heats":[[1,3,2]],"seed":357079735}');
INSERT INTO public.run_events VALUES ('convoy', 1, 3, '{"type":"begun"}');
INSERT INTO public.run_events VALUES ('convoy', 1, 4, '{"type":"heat_ended","table":1,"cash":[19980,9990,19980]}');
INSERT INTO public.run_events VALUES ('convoy', 1, 5, '{"type":"dealt","heats":[[1,2,3]],"seed":118220592}');
INSERT INTO public.run_events VALUES ('convoy', 1, 6, '{"type":"heat_ended","table":1,"cash":[9980,20000,20000]}');
INSERT INTO public.run_events VALUES ('convoy', 1, 7, '{"type":"closed","cancelled":false,"note":""}');
INSERT INTO public.run_events VALUES ('strict', 1, 1, '{"type":"drawn","seed":51031421288950,"date":"2026-12-27","settings":{"preset":"t4","variations":["classic"],"min_tables":1,"max_players":64,"odd_player":"not_selected","rounds":2,"games_per_round":1,"opening_moves":0,"when_gone":"forfeit_run","late_arrival":"next_run","server_failure":"cancel","person_seconds":60.0,"bot_seconds":5.0,"grace_seconds":30.0,"no_show_seconds":10.0,"pace_seconds":0.0,"break_seconds":0.0,"heat_size":4,"game_settings":{}},"games":[{"name":"classic","version":1,"size":[3,3],"definition":{"format":1,"title":"Classic"}}],"entrants":[{"identity":"account:5","name":"Player 1","kind":"person","house_bot":null},{"identity":"account:6","name":"Player 2","kind":"person","house_bot":null},{"identity":"account:7","name":"Player 3","kind":"person","house_bot":null},{"identity":"account:8","name":"Player 4","kind":"person","house_bot":null}],"not_selected":{"identity":"account:4","name":"Player 0","kind":"person","house_bot":null},"rounds":2}');
INSERT INTO public.run_events VALUES ('strict', 1, 2, '{"type":"paired","tables":[{"first":1,"second":3,"variation":"classic","opening":[]},{"first":2,"second":4,"variation":"classic","opening":[]}],"bye":null}');
INSERT INTO public.run_events VALUES ('strict', 1, 3, '{"type":"begun"}');
INSERT INTO public.run_events VALUES ('strict', 1, 4, '{"type":"held","paused":true}');
INSERT INTO public.run_events VALUES ('strict', 1, 5, '{"type":"held","paused":false}');
INSERT INTO public.run_events VALUES ('strict', 1, 6, '{"type":"game_ended","table":1,"winner":3,"reason":"kicked","moves":[],"movers":[],"absent":[]}');
INSERT INTO public.run_events VALUES ('strict', 1, 7, '{"type":"left","player":1,"reason":"kicked"}');
INSERT INTO public.run_events VALUES ('strict', 1, 8, '{"type":"closed","cancelled":true,"note":"The director stopped this run."}');
INSERT INTO public.run_events VALUES ('cup', 1, 1, '{"type":"drawn","seed":123947218678950,"date":"2026-12-27","settings":{"preset":"club","variations":["classic"],"min_tables":1,"max_players":4096,"odd_player":"bye","rounds":1,"games_per_round":1,"opening_moves":0,"when_gone":"forfeit_round","late_arrival":"next_round","server_failure":"resume","person_seconds":60.0,"bot_seconds":5.0,"grace_seconds":30.0,"no_show_seconds":10.0,"pace_seconds":0.0,"break_seconds":0.0,"heat_size":4,"game_settings":{}},"games":[{"name":"classic","version":1,"size":[3,3],"definition":{"format":1,"title":"Classic"}}],"entrants":[{"identity":"account:9","name":"Ada","kind":"bot","house_bot":null},{"identity":"account:10","name":"Bob","kind":"bot","house_bot":null}],"not_selected":null,"rounds":1}');
INSERT INTO public.run_events VALUES ('cup', 1, 2, '{"type":"paired","tables":[{"first":1,"second":2,"variation":"classic","opening":[]}],"bye":null}');
INSERT INTO public.run_events VALUES ('cup', 1, 3, '{"type":"begun"}');


--
-- Data for Name: seats; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.seats VALUES ('friday.1.1.1.1', 0, 'house:random 1', 'random 1', 'house', 'random', true, 1);
INSERT INTO public.seats VALUES ('friday.1.1.1.1', 1, 'house:random 3', 'random 3', 'house', 'random', true, 2);
INSERT INTO public.seats VALUES ('friday.1.1.1.2', 0, 'house:random 3', 'random 3', 'house', 'random', true, 1);
INSERT INTO public.seats VALUES ('friday.1.1.1.2', 1, 'house:random 1', 'random 1', 'house', 'random', true, 2);
INSERT INTO public.seats VALUES ('friday.1.2.1.1', 0, 'house:random 2', 'random 2', 'house', 'random', true, 1);
INSERT INTO public.seats VALUES ('friday.1.2.1.1', 1, 'house:random 1', 'random 1', 'house', 'random', true, 2);
INSERT INTO public.seats VALUES ('friday.1.2.1.2', 0, 'house:random 1', 'random 1', 'house', 'random', true, 2);
INSERT INTO public.seats VALUES ('friday.1.2.1.2', 1, 'house:random 2', 'random 2', 'house', 'random', true, 1);
INSERT INTO public.seats VALUES ('convoy.1.1.1.1', 0, 'house:peddler 1', 'peddler 1', 'house', 'peddler', true, 1);
INSERT INTO public.seats VALUES ('convoy.1.1.1.1', 1, 'house:peddler 3', 'peddler 3', 'house', 'peddler', true, 3);
INSERT INTO public.seats VALUES ('convoy.1.1.1.1', 2, 'house:peddler 2', 'peddler 2', 'house', 'peddler', true, 1);
INSERT INTO public.seats VALUES ('convoy.1.2.1.1', 0, 'house:peddler 1', 'peddler 1', 'house', 'peddler', true, 3);
INSERT INTO public.seats VALUES ('convoy.1.2.1.1', 1, 'house:peddler 2', 'peddler 2', 'house', 'peddler', true, 1);
INSERT INTO public.seats VALUES ('convoy.1.2.1.1', 2, 'house:peddler 3', 'peddler 3', 'house', 'peddler', true, 1);
INSERT INTO public.seats VALUES ('strict.1.1.1.1', 0, 'account:5', 'Player 1', 'person', NULL, true, 2);
INSERT INTO public.seats VALUES ('strict.1.1.1.1', 1, 'account:7', 'Player 3', 'person', NULL, true, 1);
INSERT INTO public.seats VALUES ('strict.1.1.2.1', 0, 'account:6', 'Player 2', 'person', NULL, true, 1);
INSERT INTO public.seats VALUES ('strict.1.1.2.1', 1, 'account:8', 'Player 4', 'person', NULL, true, 1);
INSERT INTO public.seats VALUES ('cup.1.1.1.1', 0, 'account:9', 'Ada', 'bot', NULL, true, NULL);
INSERT INTO public.seats VALUES ('cup.1.1.1.1', 1, 'account:10', 'Bob', 'bot', NULL, true, NULL);
INSERT INTO public.seats VALUES ('f61bfaced29f', 0, 'guest:182807c20f156a3c75a2f2d9', 'Cy', 'bot', NULL, false, NULL);
INSERT INTO public.seats VALUES ('f61bfaced29f', 1, 'house:peddler', 'peddler', 'house', 'peddler', false, NULL);


--
-- Data for Name: throttles; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.throttles VALUES ('changes/account:10', 1798373183.033141);
INSERT INTO public.throttles VALUES ('orders/guest:182807c20f156a3c75a2f2d9', 1798373185.249373);
INSERT INTO public.throttles VALUES ('guests'' orders/127.0.0.1', 1798373183.3930352);
INSERT INTO public.throttles VALUES ('asking for games and results/account:1', 1798373183.350096);


--
-- Data for Name: tournaments; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.tournaments VALUES ('friday', 'Friday', '{"preset":"club","variations":["every-key","keep-away"],"min_tables":1,"max_players":4096,"odd_player":"bye","rounds":2,"games_per_round":2,"opening_moves":0,"when_gone":"forfeit_round","late_arrival":"next_round","server_failure":"resume","person_seconds":60.0,"bot_seconds":5.0,"grace_seconds":30.0,"no_show_seconds":10.0,"pace_seconds":0.0,"break_seconds":0.0,"heat_size":4,"game_settings":{}}', 1, 'finished', 1798373180.602922, 0, 'friday', ' every-key keep-away ');
INSERT INTO public.tournaments VALUES ('convoy', 'Convoy', '{"preset":"truckin","variations":["truckin"],"min_tables":1,"max_players":4096,"odd_player":"bye","rounds":1,"games_per_round":1,"opening_moves":0,"when_gone":"forfeit_round","late_arrival":"next_round","server_failure":"resume","person_seconds":60.0,"bot_seconds":5.0,"grace_seconds":30.0,"no_show_seconds":10.0,"pace_seconds":0.0,"break_seconds":0.0,"heat_size":4,"game_settings":{"duration":10}}', 1, 'finished', 1798373181.0129619, 0, 'convoy', ' truckin ');
INSERT INTO public.tournaments VALUES ('strict', 'Strict', '{"preset":"t4","variations":["classic"],"min_tables":1,"max_players":64,"odd_player":"not_selected","rounds":2,"games_per_round":1,"opening_moves":0,"when_gone":"forfeit_run","late_arrival":"next_run","server_failure":"cancel","person_seconds":60.0,"bot_seconds":5.0,"grace_seconds":30.0,"no_show_seconds":10.0,"pace_seconds":0.0,"break_seconds":0.0,"heat_size":4,"game_settings":{}}', 1, 'cancelled', 1798373181.6201212, 0, 'strict', ' classic ');
INSERT INTO public.tournaments VALUES ('cup', 'Cup', '{"preset":"club","variations":["classic"],"min_tables":1,"max_players":4096,"odd_player":"bye","rounds":1,"games_per_round":1,"opening_moves":0,"when_gone":"forfeit_round","late_arrival":"next_round","server_failure":"resume","person_seconds":60.0,"bot_seconds":5.0,"grace_seconds":30.0,"no_show_seconds":10.0,"pace_seconds":0.0,"break_seconds":0.0,"heat_size":4,"game_settings":{}}', 1, 'running', 1798373181.9578824, 2, 'cup', ' classic ');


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
', false, 1798373180.5701704);


--
-- Name: accounts_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.accounts_id_seq', 11, true);


--
-- Name: audit_log_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.audit_log_id_seq', 26, true);


--
-- Name: credentials_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.credentials_id_seq', 16, true);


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
-- Name: leases leases_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.leases
    ADD CONSTRAINT leases_pkey PRIMARY KEY (name);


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
-- Name: ix_credentials_account_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_credentials_account_id ON public.credentials USING btree (account_id);


--
-- Name: ix_entries_identity; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_entries_identity ON public.entries USING btree (identity);


--
-- Name: ix_leases_node_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_leases_node_id ON public.leases USING btree (node_id);


--
-- Name: ix_matches_finished; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_matches_finished ON public.matches USING btree (finished);


--
-- Name: ix_seats_identity; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_seats_identity ON public.seats USING btree (identity);


--
-- Name: ix_tournaments_search; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_tournaments_search ON public.tournaments USING btree (liveliness, created_at, id, status, name_key, games);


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
-- Name: leases leases_node_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.leases
    ADD CONSTRAINT leases_node_id_fkey FOREIGN KEY (node_id) REFERENCES public.nodes(id);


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
-- PostgreSQL database dump complete
--


