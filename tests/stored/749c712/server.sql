BEGIN TRANSACTION;
CREATE TABLE parts (room, text);
INSERT INTO "parts" VALUES(1,'{"cardrules-snapshot":1,"keep":0,"key":"f3c6b1ead14f6126204e8110248ec7809fe90ee143f021b6c09fd118716c2753","changes":[["opened","babakobuta",{"swap_steals_dream":false,"secret_switch":false},[],{}],["followed","* wolves typhoon rest rest rest youngest eldest middle"],["followed","* arrows 1 1 0 1 1 1 1"],["followed","* deal wood straw brick dream dream swap straw straw wood brick swap straw"],["followed","* first 0"]],"check":"cebe5b4758a1f6d1422c7f73bbe8bce6"}
');
INSERT INTO "parts" VALUES(1,'{"cardrules-snapshot":1,"keep":5,"changes":[["played","0 draw 0"]],"check":"b9bf2dab1f1014e0c4677e57f3d23d5e"}
');
INSERT INTO "parts" VALUES(1,'{"cardrules-snapshot":1,"keep":6,"changes":[["played","1 draw 0"]],"check":"290844a76c346ed3cf1af8018f197d7b"}
');
INSERT INTO "parts" VALUES(1,'{"cardrules-snapshot":1,"keep":7,"changes":[["played","1 set straw wood"]],"check":"24f6390e409f0af14465d81f3cb606da"}
');
INSERT INTO "parts" VALUES(1,'{"cardrules-snapshot":1,"keep":8,"changes":[["played","0 set straw swap"],["followed","* deal brick dream straw swap straw straw brick dream wood wood straw swap"]],"check":"266df8063a856d2b23fafb570d8adc93"}
');
INSERT INTO "parts" VALUES(2,'{"cardrules-snapshot":1,"keep":0,"key":"eade129f57f17ac63c16720aaf040b503e9b6ec72f94a23cd879631852929ac6","changes":[["opened","bakabakashika",{"players":3,"bomb":false,"genius":null,"fool":null,"one_winner_per_call":false},[],{}],["followed","* deal red deer blue deer blue deer blue blue blue deer blue deer deer deer red red blue"],["followed","* first 2"]],"check":"f6f51ff28afefdaabda78fb3ba4cabf7"}
');
INSERT INTO "parts" VALUES(2,'{"cardrules-snapshot":1,"keep":3,"changes":[["played","2 call umashi"]],"check":"63139ba7de917d95d141bc2b14467b7e"}
');
INSERT INTO "parts" VALUES(2,'{"cardrules-snapshot":1,"keep":4,"changes":[["played","0 flip 0"],["played","1 flip 0"],["played","2 flip 0"]],"check":"3034dd987bb3f194e5a02763236c6383"}
');
INSERT INTO "parts" VALUES(2,'{"cardrules-snapshot":1,"keep":7,"changes":[["played","0 no-declare"],["played","1 no-declare"],["played","2 no-declare"]],"check":"fa0ec98e732bab9fcd8760c5b2dfc12e"}
');
INSERT INTO "parts" VALUES(2,'{"cardrules-snapshot":1,"keep":10,"changes":[["played","0 call shikashi"]],"check":"1bce3c76a6a21f29a46c32d74d695362"}
');
INSERT INTO "parts" VALUES(3,'{"cardrules-snapshot":1,"keep":0,"key":"703cb1453d6c0a1b97ce3349a18948155f3040eaed84d103fdfc379e715d63d6","changes":[["opened","bakabakashika",{"players":2,"bomb":false,"genius":null,"fool":null,"one_winner_per_call":false,"scramble":true},[],{}],["followed","* deal deer deer deer blue blue blue deer blue deer blue red red"],["followed","* first 0"]],"check":"621afe976d55dd569e69545138db62d1"}
');
INSERT INTO "parts" VALUES(3,'{"cardrules-snapshot":1,"keep":3,"changes":[["played","0 call umashi"]],"check":"9f8f3885af2fa38aa4604e7f41736723"}
');
INSERT INTO "parts" VALUES(3,'{"cardrules-snapshot":1,"keep":4,"changes":[["played","0 flip 0"],["played","1 flip 0"]],"check":"c3d73238ca6064eb010ccaaa4b01733b"}
');
INSERT INTO "parts" VALUES(3,'{"cardrules-snapshot":1,"keep":6,"changes":[["played","0 no-declare"],["played","1 no-declare"]],"check":"06a8093b6cfdbfbba301d0c5045b4d54"}
');
INSERT INTO "parts" VALUES(3,'{"cardrules-snapshot":1,"keep":8,"changes":[["played","1 call shikashi"]],"check":"831a179107d0d18848997bd8fff00bea"}
');
CREATE TABLE rooms (plan);
INSERT INTO "rooms" VALUES('{"paths": {"/oiqscb-Gb04KylQnwihyyAXwYOVgwJGtdMIFSL0-ypE": 0, "/avphK6ii9VO7U3TiKDXH1PoTiaQO9BVt46l4rBYUKnA": 1, "/MYNl00frKw0p2T55hmnR4_p73FM_W7Oq_wTqYMwndtE": null}, "bots": [], "seconds": 30.0}');
INSERT INTO "rooms" VALUES('{"paths": {"/EFnMBpeNM0MyERtjqrhgDx2qdgMVU-IpHlCXZH-MTik": 0, "/oIymrWFCzaCJCIYHAJnhudmigomuRMZZIDknlnept7w": 1, "/MUF3249E8SxAusWbDSl0r3ZfnUNAhK32zpZN7Bm1uCM": null}, "bots": [2], "seconds": 30.0}');
INSERT INTO "rooms" VALUES('{"paths": {"/e-JXIruEjg_FKyxT8IaIE0kSCXuKTnELDU2Lyy7Marg": 0, "/sJJEmEyDXuBWvnPFuW5TxdAunWDI8oiiSamavpJzp7A": 1, "/QQ84stI1-ZuGUmSQipVcxttLpWuYUu_TAlzQg87yARA": null}, "bots": [], "seconds": 5.0}');
CREATE INDEX by_room ON parts (room);
COMMIT;
